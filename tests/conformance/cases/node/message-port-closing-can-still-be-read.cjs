// Until its close phase a closed port still gives up its messages to receiveMessageOnPort.
const { receiveMessageOnPort } = require('node:worker_threads');
const { port1, port2 } = new MessageChannel();
port2.postMessage(1);
port2.postMessage(2);
port1.close();
console.log(receiveMessageOnPort(port1));
setImmediate(() => console.log(receiveMessageOnPort(port1)));
