// The native half of Node's `os`.
import { type Exports, library, process, provide } from '../library/index.ts';
import { native } from '../native.ts';
import { machine } from './machine.ts';

const noEntry = 2;

/** The library makes its error from what we leave in `context`. */
function fail(context: Exports, syscall: string, errno: number): undefined {
  const [code, message] = library('internal/errors').uvErrmapGet(-errno);
  Object.assign(context, { errno: -errno, code, message, syscall });
}

function getUserInfo(options: Exports, context: Exports): object | undefined {
  const entry = native.userEntry();
  if (!entry) return fail(context, 'uv_os_get_passwd', noEntry);
  const [, uid, , gid] = native.userIds();
  const [username, homedir, shell] = entry.map((text) => {
    const bytes = library('buffer').Buffer.from(text);
    return options?.encoding === 'buffer' ? bytes : bytes.toString(options?.encoding);
  });
  return { __proto__: null, uid, gid, username, homedir, shell };
}

provide('binding:os', () => ({
  isBigEndian: false,
  getOSInformation: native.systemNames,
  getHostname: () => native.systemNames()[4],
  getUserInfo,
  getHomeDirectory: (context: Exports) =>
    process.env.HOME ?? native.userEntry()?.[1] ?? fail(context, 'uv_os_homedir', noEntry),
  getAvailableParallelism: () => machine().cores(),
  getCPUs: () => machine().processors(),
  getFreeMem: () => machine().memory().free,
  getTotalMem: () => machine().memory().total,
  getLoadAvg: (into: Float64Array) => into.set(machine().load()),
  getUptime: () => machine().uptime(),
  getInterfaceAddresses: () => machine().interfaces(),
  getPriority(id: number, context: Exports): number | undefined {
    const [errno, level] = machine().priority(id);
    return errno ? fail(context, 'uv_os_getpriority', errno) : level;
  },
  setPriority(id: number, level: number, context: Exports): number | undefined {
    const [errno] = machine().priority(id, level);
    return errno ? fail(context, 'uv_os_setpriority', errno) : 0;
  },
}));

provide('binding:credentials', () => ({
  getTempDir(): string | undefined {
    const { TMPDIR, TMP, TEMP } = process.env;
    return (TMPDIR || TMP || TEMP)?.replace(/(?<=.)\/$/, '');
  },
}));
