// An event shows its phase only while dispatched, cancels only if cancelable, and cannot be dispatched recursively.
const target = new EventTarget();
const state = (event) => [event.eventPhase, event.target === target, event.currentTarget === target, event.composedPath().length, event.defaultPrevented];
target.addEventListener('go', (event) => {
  event.preventDefault();
  event.stopImmediatePropagation();
  console.log('during', state(event));
  try { target.dispatchEvent(event); } catch (error) { console.log(error.code); }
});
target.addEventListener('go', () => console.log('stopped'));
for (const cancelable of [false, true]) {
  const event = new Event('go', { cancelable });
  console.log('after', target.dispatchEvent(event), state(event), event.isTrusted);
}
for (const misuse of [() => new Event(), () => target.dispatchEvent({ type: 'go' }), () => target.addEventListener('go', 1)]) {
  try { misuse(); } catch (error) { console.log(error.name, error.code); }
}
