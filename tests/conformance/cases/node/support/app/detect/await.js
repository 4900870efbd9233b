await 0;
console.log('await.js runs');
