// A DOMException is an Error whose name, message and legacy code are read-only accessors on the prototype.
const plain = new DOMException(), named = new DOMException('too slow', 'TimeoutError');
console.log(plain.name, JSON.stringify(plain.message), plain.code);
console.log(String(named), named.code, DOMException.TIMEOUT_ERR, new DOMException('', 'MyError').code);
console.log(named instanceof Error, Error.isError(named), Object.prototype.toString.call(named));
named.name = 'Changed';
console.log(named.name, Object.hasOwn(named, 'message'), JSON.stringify(named));
try { DOMException(); } catch (error) { console.log(error.name); }
