// A non-zero exitCode takes the place of status 13.
process.on('exit', (code) => console.log('exit', code));
process.exitCode = 4;
await new Promise(() => {});
