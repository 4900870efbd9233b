// focus() fires blur, focusout, focus and focusin before it returns.
document.body.innerHTML = '<input id="a"><input id="b"><p id="c"></p>';
for (const type of ['focus', 'blur', 'focusin', 'focusout']) {
  document.body.addEventListener(type, (event) => console.log(type, event.target.id, event.relatedTarget?.id, document.activeElement.localName), true);
}
a.focus();
b.focus();
c.focus();
console.log(document.activeElement.id, b.matches(':focus'));
b.blur();
