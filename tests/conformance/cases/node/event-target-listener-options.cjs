// Listeners are unique per capture flag, and once, signal and removal take effect during a dispatch.
const target = new EventTarget(), controller = new AbortController();
const twice = () => console.log('twice'), removed = () => console.log('removed');
const object = { handleEvent(event) { console.log('object', this === object, event.detail); } };
target.addEventListener('go', function () {
  console.log('once', this === target);
  target.removeEventListener('go', removed);
  target.addEventListener('go', () => console.log('added meanwhile'));
}, { once: true });
for (const capture of [false, false, true]) target.addEventListener('go', twice, { capture });
target.addEventListener('go', removed);
target.addEventListener('go', object, { signal: controller.signal });
target.dispatchEvent(new CustomEvent('go', { detail: 1 }));
controller.abort();
console.log('again');
target.dispatchEvent(new CustomEvent('go'));
