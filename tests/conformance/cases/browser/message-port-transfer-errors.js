// A port must be listed to be sent, and cannot be listed twice, sent through itself or sent again.
const carrier = new MessageChannel(), { port1 } = new MessageChannel();
function attempt(name, ...args) {
  try { carrier.port1.postMessage(...args); console.log(name, 'sent'); } catch (error) { console.log(name, error.name); }
}
carrier.port2.onmessage = ({ data, ports }) => console.log('received', data, ports.length);
attempt('unlisted', port1);
attempt('twice', 1, [port1, port1]);
attempt('itself', 2, [carrier.port1]);
attempt('plain object', 3, [{}]);
attempt('number', 4, [1]);
attempt('proper', 5, { transfer: [port1] });
attempt('again', 6, [port1]);
