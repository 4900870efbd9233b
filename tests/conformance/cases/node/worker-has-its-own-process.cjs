// A worker has its own arguments, environment and exit code, and its output can be captured.
const threads = require('node:worker_threads');
if (threads.isMainThread) {
  threads.setEnvironmentData('colour', 'green');
  const worker = new threads.Worker(__filename, { argv: [1, 'two'], env: { ONLY: 'this' }, name: 'side', stdout: true });
  let text = '';
  worker.stdout.on('data', (chunk) => { text += chunk; });
  Promise.all([new Promise((done) => worker.on('exit', done)), new Promise((done) => worker.stdout.on('end', done))])
    .then(([code]) => console.log(text.trim(), code, process.env.ONLY, process.exitCode));
} else {
  console.log(process.argv.slice(2), { ...process.env }, threads.threadId, threads.threadName, threads.getEnvironmentData('colour'));
  try { process.chdir('..'); } catch (error) { console.log(error.code); }
  process.exitCode = 7;
}
