// Dependent signals are marked before any listener runs, and fire after their source in creation order.
const first = new AbortController(), second = new AbortController();
const any = AbortSignal.any([first.signal, second.signal]), nested = AbortSignal.any([any]);
nested.onabort = () => console.log('nested', nested.reason === any.reason);
any.onabort = (event) => console.log('any', any.reason.name, any.reason.message, event.isTrusted);
second.signal.onabort = () => { console.log('source', any.aborted, nested.aborted); first.abort('too late'); };
second.abort();
console.log(AbortSignal.any([first.signal, second.signal]).reason, AbortSignal.any([]).aborted);
try { first.signal.throwIfAborted(); } catch (reason) { console.log('thrown', reason); }
