// process.exit() during a top-level await gives status 0, not 13.
process.on('exit', (code) => console.log('exit', code, process.exitCode));
setImmediate(() => process.exit());
await new Promise(() => {});
