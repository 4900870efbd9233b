// A DOMException is an Error whose legacy code follows its name, and it survives cloning.
for (const name of [undefined, 'AbortError', 'TimeoutError', 'DataCloneError', 'Custom']) {
  const error = new DOMException('text', name);
  console.log(String(error), error.code, error instanceof Error, Object.keys(error));
}
const error = new DOMException('text', { name: 'NotFoundError', cause: 'why' });
console.log(error.code === DOMException.NOT_FOUND_ERR, error.cause, Object.prototype.toString.call(error));
const copy = structuredClone(error);
console.log(copy instanceof DOMException, copy.name, copy.message);
Error.stackTraceLimit = 0;
console.log(new DOMException('printed', 'AbortError'));
