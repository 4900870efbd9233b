// A delay is converted to a signed 32-bit integer, so huge ones wrap round and may become 0.
setTimeout(() => console.log('2 ** 32 + 120'), 2 ** 32 + 120);
setTimeout(() => console.log('60 - 2 ** 32'), 60 - 2 ** 32);
setTimeout(() => console.log('2 ** 31'), 2 ** 31);
setTimeout(() => console.log('Infinity'), Infinity);
setTimeout(() => console.log('0.9'), 0.9);
setTimeout(() => console.log('2 ** 32'), 2 ** 32);
setTimeout(() => console.log('valueOf 180'), { valueOf: () => 180 });
const longest = setTimeout(() => console.log('2 ** 31 - 1'), 2 ** 31 - 1);
setTimeout(() => clearTimeout(longest), 200);
try { setTimeout(() => {}, 1n); } catch (error) { console.log('BigInt', error.name); }
