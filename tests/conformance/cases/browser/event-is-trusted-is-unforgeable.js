// Each event has its own isTrusted, which cannot be redefined.
const event = new CustomEvent('ping');
console.log(JSON.stringify(event), 'isTrusted' in Event.prototype);
console.log(Reflect.defineProperty(event, 'isTrusted', { value: true }), event.isTrusted);
onmessage = (message) => console.log(JSON.stringify(message));
postMessage('hello');
