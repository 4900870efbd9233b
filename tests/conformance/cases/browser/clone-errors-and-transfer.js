// Uncloneable values throw DataCloneError, and a transfer detaches its buffer only when the clone succeeds.
const buffer = new Uint8Array([1, 2, 3]).buffer;
for (const value of [() => {}, Symbol('s'), Promise.resolve(), new WeakMap()]) {
  try { structuredClone({ value }, { transfer: [buffer] }); } catch (error) { console.log(error.name, error.message); }
}
for (const value of [new Proxy({}, {}), new EventTarget(), new URL('https://example.com/')]) {
  try { structuredClone(value); } catch (error) { console.log(error.name, error.code); }
}
console.log('after failures', buffer.byteLength);
const [whole, tail] = structuredClone([new Uint8Array(buffer), new Uint8Array(buffer, 1)], { transfer: [buffer] });
console.log('after transfer', buffer.byteLength, whole.join(), tail.join(), whole.buffer === tail.buffer);
try { structuredClone(buffer); } catch (error) { console.log('detached', error.name); }
