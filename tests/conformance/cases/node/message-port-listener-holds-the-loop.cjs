// The first message listener references a port, removing the last releases it, and messages wait for a listener.
const { port1, port2 } = new MessageChannel();
const listener = () => console.log('removed listener');
console.log('new', port1.hasRef());
console.log('on', port1.on('message', listener).hasRef());
port1.unref();
console.log('unref', port1.hasRef());
port1.ref();
console.log('off', port1.off('message', listener).hasRef());
port2.postMessage('kept');
setImmediate(() => port1.once('message', (text) => console.log(text, port1.hasRef())));
process.on('exit', () => console.log('exit', port1.hasRef()));
