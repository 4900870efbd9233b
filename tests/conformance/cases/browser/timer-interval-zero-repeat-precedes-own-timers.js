// The repeat of a 0 ms interval is queued before its callback runs, so it leads the tasks the callback queues.
let beats = 0;
onmessage = ({ data }) => console.log('message from beat', data);
const id = setInterval(() => {
  const beat = ++beats;
  console.log('beat', beat);
  setTimeout(() => console.log('timeout from beat', beat));
  postMessage(beat);
  if (beat === 3) clearInterval(id);
}, 0);
