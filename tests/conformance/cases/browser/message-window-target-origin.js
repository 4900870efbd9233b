// A message for another origin is dropped silently; a malformed origin or uncloneable data throws at once.
onmessage = ({ data }) => console.log('received', data);
postMessage('star', '*');
postMessage('slash', '/');
postMessage('other origin', 'https://other.invalid');
postMessage('own origin', origin);
postMessage('options', { targetOrigin: '*' });
postMessage(undefined);
for (const args of [['text', 'not an origin'], [() => {}], []]) {
  try { postMessage(...args); } catch (error) { console.log(error.name); }
}
