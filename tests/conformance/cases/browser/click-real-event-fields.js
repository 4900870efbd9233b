// input: click #go at 50
// Cancelling pointerdown drops the mouse events but not the click.
document.body.innerHTML = '<button id="go">go</button>';
for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
  addEventListener(type, (event) => {
    console.log(type, event.constructor.name, event.button, event.buttons, event.detail, event.pointerType, event.composed, event.view === window);
    event.preventDefault();
  });
}
