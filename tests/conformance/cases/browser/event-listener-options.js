// Duplicates are ignored, once and signal remove a listener, and a passive one cannot cancel.
const target = new EventTarget(), controller = new AbortController();
const fire = (type) => target.dispatchEvent(new Event(type, { cancelable: true }));
const shared = () => console.log('shared');
target.addEventListener('a', shared, { once: true });
target.addEventListener('a', shared);
target.addEventListener('a', () => { console.log('aborting'); controller.abort(); });
target.addEventListener('a', () => console.log('signalled'), { signal: controller.signal });
target.addEventListener('a', () => console.log('dead signal'), { signal: AbortSignal.abort() });
target.addEventListener('a', null);
fire('a');
fire('a');
target.addEventListener('b', (event) => event.preventDefault(), { passive: true });
console.log('passive', fire('b'));
target.addEventListener('b', (event) => event.preventDefault());
console.log('active', fire('b'), 'not cancelable', target.dispatchEvent(new Event('b')));
