// An `on` property keeps an object that cannot be called, and its place among the listeners.
const controller = new AbortController();
const { signal } = controller;
const inert = { handleEvent: () => console.log('never') };
signal.onabort = inert;
console.log(signal.onabort === inert);
signal.addEventListener('abort', () => console.log('listener'));
signal.dispatchEvent(new Event('abort'));
signal.onabort = () => console.log('handler');
controller.abort();
signal.onabort = 'text';
console.log(signal.onabort);
