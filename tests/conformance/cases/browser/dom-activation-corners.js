// Nested forms, controls that are or become disabled, image maps, and events filled in the old way.
document.body.innerHTML = '<form id=outer></form><input id=box type=checkbox disabled><map><area id=spot href=#there></map>';
const inner = outer.appendChild(document.createElement('form'));
const button = inner.appendChild(document.createElement('button'));
outer.addEventListener('submit', () => console.log('outer captures'), true);
outer.onsubmit = () => console.log('outer bubbles');
inner.onsubmit = () => { console.log('inner'); return false; };
button.click();
button.onclick = () => { button.disabled = true; };
button.click();
box.dispatchEvent(new MouseEvent('click'));
console.log(box.checked);
spot.click();
console.log(location.hash);
const old = document.createEvent('MouseEvents');
old.initMouseEvent('drag', true, false, window, 2, 3, 4, 5, 6, false, true, false, false, 1, null);
console.log(old.type, old.bubbles, old.detail, old.clientY, old.altKey, old.button, new WheelEvent('wheel', { deltaY: 7 }).deltaY);
try { new UIEvent('x', { view: 7 }); } catch (error) { console.log(error.name); }
