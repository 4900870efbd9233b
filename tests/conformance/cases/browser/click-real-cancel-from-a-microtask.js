// input: click #box at 50, click #box at 250
// A microtask of a real click is in time to cancel it, and input and change follow one that is not cancelled.
document.body.innerHTML = '<input type="checkbox" id="box">';
box.addEventListener('click', async (event) => { await null; event.preventDefault(); }, { once: true });
for (const type of ['focus', 'mouseup', 'click', 'input', 'change']) {
  box.addEventListener(type, (event) => console.log(type, box.checked, event.defaultPrevented, event.constructor.name));
}
