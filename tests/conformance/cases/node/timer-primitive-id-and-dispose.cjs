// A timer has a stable numeric id that clears it even as a string; `using` clears timers and immediates.
const a = setTimeout(() => console.log('a'), 1), b = setTimeout(() => console.log('b'), 1);
console.log(typeof a[Symbol.toPrimitive](), +a === +a, +b > +a, `${a}` === String(+a));
clearTimeout(`${a}`);
for (const junk of [undefined, null, {}, 'junk', -1]) clearTimeout(junk);
{
  using timeout = setTimeout(() => console.log('timeout'), 1);
  using interval = setInterval(() => console.log('interval'), 1);
  using immediate = setImmediate(() => console.log('immediate'));
  console.log(timeout.constructor.name, interval.constructor.name, immediate.constructor.name);
  console.log(typeof immediate[Symbol.toPrimitive], typeof immediate.refresh);
}
