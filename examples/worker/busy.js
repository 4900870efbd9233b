self.onmessage = ({ data: milliseconds }) => {
  const end = Date.now() + milliseconds;
  while (Date.now() < end);
  postMessage('the worker is done');
};
