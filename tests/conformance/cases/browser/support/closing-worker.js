setTimeout(() => postMessage('timer'));
queueMicrotask(() => postMessage('microtask'));
onmessage = () => postMessage('message');
close();
postMessage('after close');
