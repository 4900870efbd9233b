// abort() fires one synchronous event and keeps the first reason; the default reasons are DOMExceptions.
const controller = new AbortController(), { signal } = controller;
signal.onabort = (event) => console.log('event', event.isTrusted, signal.aborted);
console.log(signal.aborted, signal.reason, signal.throwIfAborted());
controller.abort();
controller.abort('second');
try { signal.throwIfAborted(); } catch (error) { console.log(error === signal.reason, error.code, String(error)); }
console.log(AbortSignal.abort(null).reason, String(AbortSignal.abort().reason));
AbortSignal.timeout(10).onabort = ({ target }) => console.log(target.reason.code, String(target.reason));
for (const bad of [() => new AbortSignal(), () => AbortSignal.timeout(-1)]) {
  try { bad(); } catch (error) { console.log(error.name); }
}
