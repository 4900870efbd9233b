// Dependent signals are all marked aborted before the source's event, and get theirs after it in creation order.
const controller = new AbortController();
const child = AbortSignal.any([controller.signal, AbortSignal.timeout(20)]);
const grandchild = AbortSignal.any([child]);
const sibling = AbortSignal.any([controller.signal, controller.signal]);
sibling.onabort = () => console.log('sibling');
grandchild.onabort = () => console.log('grandchild', grandchild.reason);
child.onabort = () => console.log('child');
controller.signal.onabort = () => console.log('source', child.aborted, grandchild.aborted, sibling.aborted);
controller.abort('why');
console.log(AbortSignal.any([AbortSignal.abort('first'), child]).reason, AbortSignal.any([]).aborted);
