// An error that the Worker object does not cancel is reported again in the page.
const worker = new Worker('support/fragile-worker.js');
worker.onerror = (event) => console.log('worker', event.message, event.lineno);
onerror = (message, file, line, column, error) => {
  console.log('window', message, line, error);
  return true;
};
worker.postMessage('break');
