// Wheel and touch listeners at the top of the page are passive unless they say otherwise.
const box = document.body.appendChild(document.createElement('div'));
const targets = { window, document, root: document.documentElement, body: document.body, box };
function cancels(target, type, options) {
  target.addEventListener(type, (event) => event.preventDefault(), { once: true, ...options });
  return !target.dispatchEvent(new Event(type, { cancelable: true }));
}
for (const [name, target] of Object.entries(targets)) {
  const usual = ['wheel', 'touchmove', 'touchend'].map((type) => cancels(target, type));
  console.log(name, usual.join(), cancels(target, 'wheel', { passive: false }));
}
