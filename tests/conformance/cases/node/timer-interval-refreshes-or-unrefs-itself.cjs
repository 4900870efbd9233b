// An interval that refreshes itself is still queued once, and one that unrefs itself lets the process end.
let runs = 0;
const interval = setInterval(() => {
  console.log('run', ++runs);
  if (runs < 3) interval.refresh().refresh();
  else interval.unref();
}, 20);
process.on('exit', () => console.log('exit', runs));
