// A bad transfer list is reported by index, unless the port that posts it is closed.
function attempt(steps) {
  try {
    steps();
    console.log('no error');
  } catch (error) {
    console.log(error.name, error.message);
  }
}
const { port1, port2 } = new MessageChannel();
const spare = new MessageChannel().port1;
const buffer = new ArrayBuffer(1);
for (const list of [
  [buffer, {}],
  [buffer, buffer],
  [spare, spare],
  [spare, port1],
  [spare, buffer],
  [spare],
  [buffer],
]) {
  attempt(() => port1.postMessage(0, list));
}
port2.close();
attempt(() => port2.postMessage(() => {}, [port2]));
attempt(() => postMessage(0, { targetOrigin: null }));
