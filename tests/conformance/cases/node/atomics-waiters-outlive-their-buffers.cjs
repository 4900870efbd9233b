// A waiter on a buffer that has been dropped is not woken through a new buffer.
const cell = () => new Int32Array(new SharedArrayBuffer(64));
(async () => {
  for (let i = 0; i < 200; i++) Atomics.waitAsync(cell(), 0, 0);
  for (let i = 0; i < 20; i++) await new Promise((done) => setTimeout(done, 1, new ArrayBuffer(5e7)));
  let woken = 0;
  for (let i = 0; i < 5000; i++) woken += Atomics.notify(cell(), 0);
  console.log(woken);
})();
