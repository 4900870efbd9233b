// click() toggles a checkbox before its listeners, undoes that if cancelled, and is ignored when disabled or nested.
document.body.innerHTML = `<form id="form"><label id="label">tick <input id="box" type="checkbox"></label>
  <input type="radio" name="r" id="one" checked><input type="radio" name="r" id="two">
  <button id="send">send</button><button id="off" disabled>off</button></form>`;
for (const type of ['click', 'input', 'change', 'submit']) {
  form.addEventListener(type, (event) => console.log(type, event.target.id, event.isTrusted, box.checked));
}
form.onsubmit = () => false;
box.click();
box.addEventListener('click', (event) => { event.preventDefault(); box.click(); }, { once: true });
box.click();
console.log('after cancelling', box.checked);
label.click();
two.click();
console.log(one.checked, two.checked, document.querySelector(':checked').id);
off.click();
send.click();
