// Outside a tree, listeners run in the order added, capturing or not, and stopPropagation skips none.
for (const [name, target] of [['target', new EventTarget()], ['window', window]]) {
  target.addEventListener('ping', (event) => console.log(name, 'plain', event.eventPhase));
  target.addEventListener('ping', (event) => console.log(name, 'capture', event.eventPhase), true);
  target.dispatchEvent(new Event('ping'));
  target.addEventListener('stop', () => console.log(name, 'plain, despite stopPropagation'));
  target.addEventListener('stop', (event) => { console.log(name, 'stops'); event.stopPropagation(); }, true);
  target.addEventListener('stop', () => console.log(name, 'second capture'), true);
  target.dispatchEvent(new Event('stop'));
}
