// Each built-in module can be imported, with its members as named exports.
for (const [name, member] of Object.entries({
  assert: 'ok', 'assert/strict': 'ok', async_hooks: 'AsyncResource', buffer: 'Buffer', console: 'log', events: 'once',
  module: 'createRequire', path: 'join', 'path/posix': 'join', 'path/win32': 'join', perf_hooks: 'performance',
  process: 'availableMemory', querystring: 'parse', stream: 'Readable', 'stream/promises': 'pipeline',
  string_decoder: 'StringDecoder', timers: 'setTimeout', 'timers/promises': 'scheduler', url: 'URL',
  util: 'promisify', 'util/types': 'isPromise', worker_threads: 'SHARE_ENV',
})) {
  const module = await import(`node:${name}`);
  console.log(name, typeof module[member], module[member] === module.default[member]);
}
