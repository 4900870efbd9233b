const os = require('node:os');
const shapeOf = (object) => Object.entries(object).map(([key, value]) => `${key}: ${typeof value}`).join();

console.log(os.type(), os.release(), os.machine(), os.hostname(), os.homedir(), os.userInfo(), os.endianness());
console.log(shapeOf(os.cpus()[0]), shapeOf(os.cpus()[0].times), os.loadavg().length, os.totalmem() > os.freemem(), os.uptime() > 0);
console.log(os.networkInterfaces().lo[0], os.constants.errno.ENOENT, require('node:constants').O_RDWR);
process.env.TMPDIR = '/some/where/';
console.log(os.tmpdir());
try {
  os.getPriority(2 ** 30);
} catch (error) {
  console.log(error.message, error.info);
}
console.log(process.getuid(), process.getegid(), process.getgroups());
console.log([process.memoryUsage(), process.resourceUsage(), process.cpuUsage(process.cpuUsage())].map(shapeOf));
const timers = [setTimeout(() => {}, 1), setInterval(() => {}, 1).unref(), setImmediate(() => {})];
console.log(process.getActiveResourcesInfo().filter((name) => !name.endsWith('Wrap')));

const channels = require('node:diagnostics_channel');
channels.subscribe('news', (message, name) => console.log(name, message));
channels.channel('news').publish({ timers: timers.length });

process.env.NUMBER = 1;
Object.defineProperty(process.env, 'DEFINED', { value: null, writable: true, enumerable: true, configurable: true });
const { copy } = structuredClone({ copy: process.env });
delete process.env.NUMBER;
console.log(copy.NUMBER, copy.DEFINED, 'NUMBER' in process.env, Object.keys(process.env).includes('DEFINED'), { ...process.env }.DEFINED);
console.log(navigator.userAgent, navigator.platform, process instanceof process.constructor, process.constructor.name);
