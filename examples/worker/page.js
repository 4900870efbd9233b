// The page keeps its beat while a worker is busy.
const worker = new Worker('busy.js');
const beat = setInterval(
  () => console.log('the page is free'),
  100,
);

worker.onmessage = ({ data }) => {
  console.log(data);
  clearInterval(beat);
};
worker.postMessage(350);
