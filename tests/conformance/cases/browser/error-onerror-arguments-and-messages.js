// onerror takes five arguments and cancels by returning true, while listeners get an ErrorEvent.
onerror = (...args) => {
  console.log(args.length, args[0], '| line', args[2], typeof args[4]);
  return args[4] instanceof TypeError;
};
addEventListener('error', (event) => console.log(' ', event.constructor.name, event.cancelable, event.defaultPrevented));
setTimeout(() => null.length);
setTimeout(() => missing());
setTimeout(() => { throw 'text'; });
setTimeout(() => { throw { code: 1 }; });
setTimeout(() => { throw new DOMException('stopped', 'AbortError'); });
reportError(42);
