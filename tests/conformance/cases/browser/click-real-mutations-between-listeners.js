// input: click #inner at 50
// With a real click, promises and observers run after each listener; with click() from a timer, after all.
document.body.innerHTML = '<div id="outer"><button id="inner">go</button></div>';
new MutationObserver(() => console.log('mutate')).observe(outer, { attributes: true });
function listener(event) {
  console.log('click', this.id);
  Promise.resolve().then(() => console.log('promise'));
  outer.dataset.count = 1;
  if (event.isTrusted && this === outer) setTimeout(() => inner.click());
}
inner.onclick = outer.onclick = listener;
