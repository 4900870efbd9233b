// A request over a port, served by a posted task and raced against a timeout, costs one task for each hop.
const { port1: client, port2: server } = new MessageChannel();
server.onmessage = async ({ data }) => {
  console.log('server got', data.join());
  setTimeout(() => console.log('server timer'));
  const sum = await scheduler.postTask(() => data[0] + data[1], { priority: 'user-blocking' });
  console.log('server replies');
  server.postMessage(sum);
};
(async () => {
  const numbers = [1, 2], signal = AbortSignal.timeout(250);
  const reply = new Promise((resolve) => { client.onmessage = ({ data }) => resolve(data); });
  const timeout = new Promise((resolve, reject) => { signal.onabort = () => reject(signal.reason); });
  client.postMessage(numbers);
  numbers[0] = 100;
  console.log('client got', await Promise.race([reply, timeout]));
  await timeout.catch((error) => console.log('the loser still settles:', error.name));
})();
console.log('script end');
