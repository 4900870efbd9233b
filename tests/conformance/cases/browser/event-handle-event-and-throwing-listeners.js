// handleEvent is looked up at each dispatch, and a listener's throw is reported without reaching the dispatcher.
onerror = (message) => { console.log(message); return true; };
const target = new EventTarget();
const listener = { handleEvent() { console.log('original', this === listener); } };
target.addEventListener('ping', listener);
target.addEventListener('ping', function (event) { console.log('function', this === target, event.detail); });
target.dispatchEvent(new CustomEvent('ping'));
listener.handleEvent = () => { throw new RangeError('replacement'); };
console.log('returned', target.dispatchEvent(new CustomEvent('ping', { detail: 7 })));
