// The load event does not wait for a module that is suspended in top-level await.
console.log('module starts', this, typeof import.meta.url);
queueMicrotask(() => console.log('microtask'));
await null;
console.log('after await null');
await new Promise((resolve) => addEventListener('load', resolve));
console.log('resumed by load');
