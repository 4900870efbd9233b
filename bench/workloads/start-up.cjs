// One line of output.
console.log('started');
