// A module worker whose graph cannot be loaded gives a plain event, and the window hears nothing.
onerror = () => console.log('window');
new Worker('support/broken-worker.mjs', { type: 'module' }).onerror = (event) =>
  console.log(event.constructor.name, event.cancelable, event.message);
