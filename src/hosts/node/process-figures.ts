// The members of `process` that tell of its user, and of what it has used.
import { codes, type Exports, validators } from '../library/index.ts';
import { native } from '../native.ts';
import { machine } from './machine.ts';

const usageFields = `userCPUTime systemCPUTime maxRSS sharedMemorySize unsharedDataSize
  unsharedStackSize minorPageFault majorPageFault swappedOut fsRead fsWrite ipcSent ipcReceived
  signalsCount voluntaryContextSwitches involuntaryContextSwitches`.split(/\s+/);
const memoryFields = ['rss', 'heapTotal', 'heapUsed', 'external', 'arrayBuffers'];

const named = (names: string[], values: number[]): Record<string, number> =>
  Object.fromEntries(names.map((name, index) => [name, values[index]]));

function timeUsed(ofThread: boolean, earlier: Exports): object {
  const used = named(['user', 'system'], machine().usage(ofThread));
  if (!earlier) return used;
  validators.validateObject(earlier, 'prevValue');
  for (const key of Object.keys(used)) {
    validators.validateNumber(earlier[key], `prevValue.${key}`);
    if (!(earlier[key] >= 0 && earlier[key] <= Number.MAX_SAFE_INTEGER))
      throw new codes.ERR_INVALID_ARG_VALUE.RangeError(`prevValue.${key}`, earlier[key]);
    used[key] -= earlier[key];
  }
  return used;
}

function memoryUsage(): Record<string, number> {
  return named(memoryFields, machine().ownMemory());
}
memoryUsage.rss = (): number => memoryUsage().rss;

export const figures = {
  cpuUsage: (earlier: unknown): object => timeUsed(false, earlier),
  threadCpuUsage: (earlier: unknown): object => timeUsed(true, earlier),
  resourceUsage: (): object => named(usageFields, machine().usage(false)),
  memoryUsage,
  availableMemory: (): number => machine().memory().free,
  /** Zero is Node's answer when it knows of no limit. */
  constrainedMemory: (): number => 0,
  uptime: (): number => native.readClock() / 1000,
  getuid: (): number => native.userIds()[0],
  geteuid: (): number => native.userIds()[1],
  getgid: (): number => native.userIds()[2],
  getegid: (): number => native.userIds()[3],
  getgroups(): number[] {
    const [, , , effective, ...groups] = native.userIds();
    return groups.includes(effective) ? groups : [...groups, effective];
  },
};
