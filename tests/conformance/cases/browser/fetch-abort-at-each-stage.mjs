// An abort rejects with its reason, before the request, during it, or before the body is read.
const show = (promise) => promise.then(() => console.log('fulfilled'), (error) => console.log(error.name ?? error));
await show(fetch('support/words.txt', { signal: AbortSignal.abort('early') }));
let controller = new AbortController();
const pending = show(fetch('support/words.txt', { signal: controller.signal }));
controller.abort();
setTimeout(() => console.log('timer'));
await pending;
await new Promise((resolve) => setTimeout(resolve));
controller = new AbortController();
const response = await fetch('support/words.txt', { signal: controller.signal });
controller.abort();
await show(response.text());
