// In a tree, capturing listeners run from the window down and first at the target, then the rest bubble up.
document.body.innerHTML = '<div id="outer"><p id="inner"></p></div>';
const targets = { window, document, outer, inner };
for (const [name, target] of Object.entries(targets)) {
  target.addEventListener('ping', (event) => console.log(name, 'plain', event.eventPhase));
  target.addEventListener('ping', (event) => console.log(name, 'capture', event.eventPhase, event.composedPath().length), true);
}
inner.dispatchEvent(new Event('ping', { bubbles: true }));
console.log('without bubbling');
inner.dispatchEvent(new Event('ping'));
