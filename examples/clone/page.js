// A message is copied as it is posted.
const worker = new Worker('worker.js');
const basket = { fruit: ['apple'] };

worker.onmessage = ({ data }) => {
  console.log(`the reply has ${data.fruit}`);
  console.log(`the page has ${basket.fruit}`);
};
worker.postMessage(basket);
basket.fruit.push('pear');
