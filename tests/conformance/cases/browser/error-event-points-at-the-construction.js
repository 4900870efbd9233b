// An Error is placed where it was made, and any other value where it was thrown.
onerror = (message, file, line, column) => { console.log(line, column); return true; };
const early = new TypeError('made early');
setTimeout(() => { throw new Error('made here'); });
setTimeout(() => { throw early; });
setTimeout(() => { throw 'text'; });
setTimeout(() => { null.property; });
