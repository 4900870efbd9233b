// The figures that `os` and `process` give. Real ones would make two simulated runs differ, so that
// world has a machine of its own: it is busy whenever time passes, and its memory does not change.
import { native, settings } from '../native.ts';

export interface Machine {
  cores(): number;
  /** Seven fields for each: the model, MHz, and milliseconds in user, nice, sys, idle and irq. */
  processors(): unknown[];
  memory(): { total: number; free: number };
  load(): number[];
  /** In seconds. */
  uptime(): number;
  interfaces(): unknown[];
  priority(process: number, level?: number): [errno: number, level: number];
  /** The fields of process.resourceUsage(). */
  usage(ofThread: boolean): number[];
  /** The fields of process.memoryUsage(). */
  ownMemory(): number[];
}

function readProc(name: string): string {
  const text = native.readFile(`/proc/${name}`);
  return typeof text === 'string' ? text : '';
}

function kibibytes(table: string, name: string): number {
  return Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(table)?.[1] ?? 0) * 1024;
}

const real: Machine = {
  cores: native.usableCores,
  processors() {
    const descriptions = readProc('cpuinfo').split('\n\n');
    const millisecondsPerTick = 10;
    return Array.from(readProc('stat').matchAll(/^cpu\d+ (.*)/gm)).flatMap(([, line], index) => {
      const field = (name: string): string | undefined =>
        new RegExp(`^${name}\\s*: (.*)`, 'm').exec(descriptions[index])?.[1];
      const [user, nice, sys, idle, , irq] = line.split(' ').map(Number);
      const times = [user, nice, sys, idle, irq].map((ticks) => ticks * millisecondsPerTick);
      return [field('model name') ?? 'unknown', Number(field('cpu MHz')) | 0, ...times];
    });
  },
  memory() {
    const table = readProc('meminfo');
    return { total: kibibytes(table, 'MemTotal'), free: kibibytes(table, 'MemAvailable') };
  },
  load: () => readProc('loadavg').split(' ', 3).map(Number),
  uptime: () => Number.parseFloat(readProc('uptime')),
  interfaces: native.networkInterfaces,
  priority: native.priority,
  usage: native.resourceUsage,
  ownMemory: () => [kibibytes(readProc('self/status'), 'VmRSS'), ...native.memoryUsage()],
};

const simulatedCores = 4;
const noHardware = '00:00:00:00:00:00';
const noSuchProcess = 3;
const mebibyte = 2 ** 20;
let ownPriority = 0;

const simulated: Machine = {
  cores: () => simulatedCores,
  processors() {
    const time = Math.floor(native.readClock());
    return Array.from({ length: simulatedCores }, (_, index) => [
      ...['Simulated processor', 3000],
      ...(index === 0 ? [time, 0, 0, 0, 0] : [0, 0, 0, time, 0]),
    ]).flat();
  },
  memory: () => ({ total: 8192 * mebibyte, free: 4096 * mebibyte }),
  load: () => [0, 0, 0],
  uptime: () => 3600 + Math.floor(native.readClock() / 10) / 100,
  interfaces: () => [
    ...['lo', '127.0.0.1', '255.0.0.0', 'IPv4', noHardware, true, -1],
    ...['lo', '::1', 'ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff', 'IPv6', noHardware, true, 0],
  ],
  priority(process, level = ownPriority) {
    if (process !== 0 && process !== settings.processId) return [noSuchProcess, 0];
    ownPriority = level;
    return [0, level];
  },
  usage: () => [Math.round(native.readClock() * 1000), 0, 32 * 1024, ...new Array(13).fill(0)],
  ownMemory: () => [32, 8, 4, 1, 0].map((size) => size * mebibyte),
};

export const machine = (): Machine => (settings.simulated ? simulated : real);
