// Web classes print their public state.
const { inspect } = require('node:util');
for (const event of [new Event('go', { cancelable: true }), new CustomEvent('go', { detail: 1 })]) {
  console.log(inspect(event, { breakLength: 40 }).replace(/timeStamp: [\d.]+/, 'timeStamp: 0'));
}
console.log(new EventTarget(), new AbortController(), AbortSignal.abort());
console.log(new URL('https://user:secret@example.com:8080/a?b=1#c'));
console.log(new URLSearchParams('a=1&a=2'), Buffer.from('hi'), new TextEncoder());
