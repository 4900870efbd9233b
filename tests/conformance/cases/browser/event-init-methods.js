// The init methods need a type, reset the event's fields, and do nothing during dispatch.
const custom = new CustomEvent('old', { detail: 1, bubbles: true });
const message = new MessageEvent('old', { data: 1, origin: 'there' });
for (const [event, method] of [
  [custom, 'initEvent'],
  [custom, 'initCustomEvent'],
  [message, 'initMessageEvent'],
]) {
  try {
    event[method]();
  } catch (error) {
    console.log(method, error.name);
  }
}
custom.initCustomEvent('new');
console.log(custom.type, custom.bubbles, custom.detail);
message.initMessageEvent('new', true, false, 'text', 'here', 7, window);
console.log(message.type, message.data, message.origin, message.lastEventId, message.ports.length);
addEventListener('new', () => custom.initCustomEvent('newer', true, true, 2));
dispatchEvent(custom);
console.log(custom.type, custom.bubbles, custom.detail);
