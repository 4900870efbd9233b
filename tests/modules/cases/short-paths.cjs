// Seeded inputs on both sides of each size at which a quicker way takes over.
const { AsyncLocalStorage } = require('node:async_hooks');

let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const pick = (choices) => choices[below(choices.length)];
const many = (most, make) => Array.from({ length: below(most) }, make);

for (let i = 0; i < 100; i++) {
  const text = many(pick([12, 400]), () => pick('ABab09+/-_ \n*')).join('') + pick(['', '=', '==']);
  const room = Buffer.alloc(below(8));
  console.log(Buffer.from(text, 'base64').toString('hex'), room.write(text, 'base64'), room);
  const pieces = [0x41, 0x41, 0xc3, 0xa9, 0xe6, 0x96, 0xed, 0xa0, 0xf0, 0x9f, 0x80, 0xf4, 0xc0, 0xff];
  const bytes = Buffer.from(many(300, () => pick(pieces)));
  console.log(JSON.stringify(bytes.toString()), bytes.toString('base64url', below(2)));
}

const target = new EventTarget();
const heard = [];
const listeners = Array.from({ length: 40 }, (_, i) => () => heard.push(i));
require('node:events').setMaxListeners(0, target);
for (let i = 1; i <= 400; i++) {
  const method = below(4) ? 'addEventListener' : 'removeEventListener';
  target[method]('ping', pick(listeners), { capture: !below(2), once: !below(4) });
  if (i % 50 === 0) console.log(target.dispatchEvent(new Event('ping')), heard.splice(0).join());
}

const storages = [0, 1, 2].map((i) => new AsyncLocalStorage({ defaultValue: -i }));
const stores = () => storages.map((storage) => storage.getStore()).join();
for (let i = 0; i < 30; i++) {
  const storage = pick(storages);
  pick([() => storage.enterWith(i), () => storage.disable(), () => storage.run(i, stores)])();
  process.nextTick(() => console.log(stores()));
}

// Turns that have only immediates, among others that have more.
const { port1, port2 } = new MessageChannel();
const order = [];
let turn = 0;
const note = (what) => () => order.push(`${what}@${turn}`);
const raise = () => {
  throw new Error('handled');
};
port1.on('message', note('message'));
process.on('uncaughtException', note('thrown'));
process.on('exit', () => console.log(order.join(' ')));
const events = [
  () => port2.postMessage(0),
  () => queueMicrotask(() => process.nextTick(note('tick'))),
  () => new MessageChannel().port1.on('close', note('close')).close(),
  () => setImmediate(note('unreferenced')).unref(),
  () => [raise, note('later tick')].forEach((tick) => process.nextTick(tick)),
  () => {
    setTimeout(note('timer'), 1);
    for (const start = performance.now(); performance.now() - start < 3; );
  },
  raise,
];
setImmediate(function step() {
  if (++turn < 600) setImmediate(step);
  else port1.close();
  if (below(10) === 0) pick(events)();
});
