// An import that cannot be found ends the process before any module of that graph runs.
process.on('exit', (code) => console.log('exit', code));
console.log('importing');
await import('./support/modules/missing-file.mjs');
console.log('never');
