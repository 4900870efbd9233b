// Promisifying a timer function gives its counterpart from timers/promises.
const { promisify } = require('node:util');
const timers = require('node:timers'), promises = require('node:timers/promises');
console.log(timers.setTimeout === setTimeout, timers.promises === promises);
console.log(promisify(setTimeout) === promises.setTimeout, promisify(setImmediate) === promises.setImmediate);
promisify(setImmediate)('immediate').then(console.log).then(() => promisify(setTimeout)(1, 'timeout')).then(console.log);
