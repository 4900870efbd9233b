self.onmessage = ({ data: basket }) => {
  basket.fruit.push('plum');
  postMessage(basket);
};
