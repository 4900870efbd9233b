// New events go to a plain EventTarget that has three listeners.
const target = new EventTarget();
let calls = 0;
for (let i = 0; i < 3; i++) target.addEventListener('ping', () => calls++);
for (let i = 0; i < 2_000_000; i++) target.dispatchEvent(new Event('ping'));
console.log(calls);
