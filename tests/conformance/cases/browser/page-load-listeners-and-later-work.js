// load fires once, in a task with checkpoints between listeners; a listener added after it is never called.
addEventListener('load', (event) => {
  console.log('listener', event.isTrusted, event.bubbles, event.cancelable, event.currentTarget === window);
  setTimeout(() => {
    console.log('timer');
    addEventListener('load', () => console.log('too late'));
  });
  postMessage('message');
  queueMicrotask(() => console.log('microtask'));
});
onload = () => console.log('handler');
onmessage = ({ data }) => console.log(data);
console.log('script end');
