console.log('awaits starts');
await 0;
console.log('awaits ends');
