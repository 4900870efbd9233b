// A timer cannot interrupt a running script, so this one is 900 ms late.
// With --simulate the second passes at once.
const start = Date.now();
setTimeout(() => console.log(`asked for 100 ms, fired at ${Date.now() - start} ms`), 100);
while (Date.now() - start < 1000);
