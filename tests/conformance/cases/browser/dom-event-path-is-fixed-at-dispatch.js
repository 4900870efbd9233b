// Removing the target does not shorten the path, and a listener added further along it still runs.
document.body.innerHTML = '<div id="outer"><p id="inner"></p></div>';
const target = inner, event = new Event('ping', { bubbles: true, cancelable: true });
target.addEventListener('ping', () => {
  target.remove();
  target.addEventListener('ping', () => console.log('added while capturing'));
  outer.addEventListener('ping', () => {
    console.log('outer', target.isConnected);
    event.preventDefault();
    event.stopPropagation();
  });
  outer.addEventListener('ping', () => console.log('outer again'));
}, { capture: true, once: true });
document.addEventListener('ping', () => console.log('never'));
console.log(target.dispatchEvent(event), event.cancelBubble, event.eventPhase, event.composedPath().length, event.target === target);
target.addEventListener('stop', (event) => event.stopPropagation(), true);
target.addEventListener('stop', () => console.log('plain listener after a capturing one stopped'));
target.dispatchEvent(new Event('stop'));
