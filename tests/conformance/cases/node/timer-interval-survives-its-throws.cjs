// An interval goes on after a handled throw, unless it cleared itself first.
process.on('uncaughtException', (error) => console.log('uncaught', error.message));
let runs = 0;
const interval = setInterval(() => {
  if (++runs === 3) clearInterval(interval);
  throw new Error(`run ${runs}`);
}, 2);
process.on('exit', (code) => console.log('exit', code, runs));
