// One visit delivers 1000 messages, or the whole backlog if that is larger.
const { port1, port2 } = new MessageChannel();
let received = 0, turns = 0;
port1.on('message', () => { received++; port2.postMessage(0); });
port2.postMessage(0);
setImmediate(function report() {
  console.log('turn', ++turns, received);
  received = 0;
  if (turns === 2) for (let i = 0; i < 1200; i++) port2.postMessage(0);
  if (turns < 3) setImmediate(report);
  else port1.close();
});
