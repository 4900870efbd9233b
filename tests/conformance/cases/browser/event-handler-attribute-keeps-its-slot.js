// An on* handler keeps its place among listeners when replaced, loses it when nulled, and cancels by returning false.
const fire = () => console.log('not cancelled', dispatchEvent(new Event('message', { cancelable: true })));
addEventListener('message', () => console.log('listener 1'));
onmessage = () => console.log('first handler');
addEventListener('message', () => { console.log('listener 2'); return false; });
onmessage = () => console.log('replaced handler');
fire();
onmessage = 'text';
console.log(onmessage);
onmessage = () => { console.log('new handler'); return false; };
fire();
