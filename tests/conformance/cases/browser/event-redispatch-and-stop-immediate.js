// An event cannot be dispatched while in flight, and outside a tree it stays stopped and cancelled afterwards.
const target = new EventTarget(), event = new Event('ping', { cancelable: true });
target.addEventListener('ping', () => {
  try { target.dispatchEvent(event); } catch (error) { console.log(error.name, error.message); }
  console.log('path', event.composedPath().length, event.currentTarget === target);
  event.preventDefault();
  event.stopImmediatePropagation();
}, { once: true });
target.addEventListener('ping', () => console.log('second listener'));
console.log('first dispatch', target.dispatchEvent(event));
console.log(event.eventPhase, event.currentTarget, event.target === target, event.cancelBubble, event.isTrusted);
console.log('second dispatch', target.dispatchEvent(event));
try { target.dispatchEvent({ type: 'ping' }); } catch (error) { console.log(error.name, error.message); }
