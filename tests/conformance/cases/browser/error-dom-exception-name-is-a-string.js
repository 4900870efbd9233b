// A DOMException's second argument is its name, and never an options object as in Node.
const error = new DOMException('text', { name: 'AbortError', cause: 1 });
console.log(error.name, error.code, 'cause' in error);
