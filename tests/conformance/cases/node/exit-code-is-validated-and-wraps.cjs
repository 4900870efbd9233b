// exitCode takes integers and integer strings, and the status is its low byte.
for (const code of ['abc', 1.5, {}, true, '', null, '12', undefined, -1, 258]) {
  try { process.exitCode = code; console.log(code, '->', process.exitCode); } catch (error) { console.log(code, error.code); }
}
try { process.exit('abc'); } catch (error) { console.log('exit', error.code); }
process.on('beforeExit', (code) => console.log('beforeExit', code));
process.on('exit', (code) => console.log('exit', code));
