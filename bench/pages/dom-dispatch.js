// Events that are captured and bubble through ten nested elements.
let target = document.body;
let calls = 0;
const count = () => calls++;
for (let depth = 0; depth < 10; depth++) {
  target = target.appendChild(document.createElement('div'));
  target.addEventListener('ping', count, depth % 2 === 0);
}
for (let i = 0; i < 100_000; i++) target.dispatchEvent(new Event('ping', { bubbles: true }));
console.log(calls);
