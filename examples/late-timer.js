// A timer cannot interrupt a running script.
// This one asks for 100 ms.
const start = Date.now();
setTimeout(() => console.log(`asked for 100 ms, fired at ${Date.now() - start} ms`), 100);
while (Date.now() - start < 1000);
