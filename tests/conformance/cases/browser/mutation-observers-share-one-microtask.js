// Observers are called in order of creation from one microtask, and a throw stops no other.
const [a, b] = [new Text(), new Text()];
addEventListener('error', (event) => console.log('error', event.error));
new MutationObserver(() => {
  console.log('first');
  queueMicrotask(() => console.log('microtask'));
  throw 'thrown';
}).observe(a, { characterData: true });
new MutationObserver(function (records, observer) { console.log('second', this === observer); }).observe(b, { characterData: true });
b.data = 'b';
Promise.resolve().then(() => console.log('promise'));
a.data = 'a';
