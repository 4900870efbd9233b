// A timer cannot interrupt a running script.
// This one asks for 100 ms.
const start = Date.now();
setTimeout(() => {
  const age = Date.now() - start;
  console.log(`asked for 100 ms, fired at ${age} ms`);
}, 100);
while (Date.now() - start < 1000);
