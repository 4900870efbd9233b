// A control's value follows its attribute until it is set, and setting it fires nothing.
document.body.innerHTML = `<form id="form"><input id="text" value="a"><textarea id="area">b</textarea>
  <select id="menu"><option>c<option value="d" selected>D</select></form>`;
form.oninput = form.onchange = () => console.log('never');
const show = () => console.log(text.value, area.value, menu.value, menu.selectedIndex, text.type);
show();
text.setAttribute('value', 'e');
show();
text.value = area.value = 1;
menu.value = 'c';
text.setAttribute('value', 'f');
show();
form.reset();
show();
console.log(form.elements.length, form.elements.text === text, text.form === form);
