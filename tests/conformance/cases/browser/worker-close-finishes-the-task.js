// close() lets the running task and its microtasks finish, and drops the rest.
const worker = new Worker('support/closing-worker.js');
worker.onmessage = ({ data }) => console.log(data);
worker.postMessage('ignored');
