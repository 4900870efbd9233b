// Reading a Blob and hearing an observer's entries each take a task; a stream needs only microtasks.
async function outlastsMicrotasks(name, promise) {
  let settled = false;
  promise.then(() => { settled = true; });
  for (let i = 0; i < 100; i++) await null;
  console.log(`${name} ${settled ? 'took microtasks' : 'needs a task'}`);
  return promise;
}

(async () => {
  console.log(await outlastsMicrotasks('text', new Blob(['a', 'b']).text()));
  const letters = new ReadableStream({ start(source) { source.enqueue('c'); source.close(); } });
  const bytes = await outlastsMicrotasks('read', letters.pipeThrough(new TextEncoderStream()).getReader().read());
  console.log(new Uint8Array(await crypto.subtle.digest('SHA-1', bytes.value)).join());
  const observed = new Promise((resolve) => new PerformanceObserver(resolve).observe({ type: 'mark' }));
  performance.mark('here');
  console.log((await outlastsMicrotasks('observer', observed)).getEntries()[0].name);
  console.log(structuredClone(new File(['abc'], 'name')).size, crypto.randomUUID().length);
})();
