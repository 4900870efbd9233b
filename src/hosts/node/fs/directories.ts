// Listing directories, and making them with their parents.
import { type Exports, library } from '../../library/index.ts';
import { Errno, systemError } from './errors.ts';
import { Action, type Path } from './natives.ts';
import {
  type Call,
  FileType,
  lastType,
  nameDescriptor,
  perform,
  promised,
  quiet,
  quietStatus,
  type Request,
  usePromises,
} from './requests.ts';

export type Encoding = string | null | undefined;

/** Whether C++ is to give names as bytes. */
export const raw = (encoding: Encoding): number =>
  !encoding || encoding === 'utf8' || encoding === 'utf-8' ? 0 : 1;

export function decodeName(name: string | ArrayBuffer, encoding: Encoding): Exports {
  if (typeof name === 'string') return name;
  const bytes = library('buffer').Buffer.from(name);
  return encoding === 'buffer' ? bytes : bytes.toString(encoding);
}

// In the order of libuv's numbers for them, from 1.
const types: number[] = [
  FileType.file,
  FileType.directory,
  FileType.link,
  FileType.fifo,
  FileType.socket,
  FileType.character,
  FileType.block,
];

function split(listing: Exports[], encoding: Encoding): [names: Exports[], types: number[]] {
  const names: unknown[] = [];
  const kinds: number[] = [];
  for (let i = 0; i < listing.length; i += 2) {
    names[i / 2] = decodeName(listing[i], encoding);
    kinds[i / 2] = types.indexOf(listing[i + 1]) + 1;
  }
  return [names, kinds];
}

// The names with their types, how many each directory has, and those directories.
function byDirectory(listing: Exports[], encoding: Encoding): unknown[] {
  const { Buffer } = library('buffer');
  const decode = (text: string): unknown =>
    raw(encoding) ? decodeName(Buffer.from(text, 'latin1'), encoding) : text;
  const [names, kinds] = split(listing, 'latin1');
  const folders = [''];
  const counts = [0];
  names.forEach((path: string, index) => {
    const slash = path.lastIndexOf('/');
    const folder = path.slice(0, Math.max(slash, 0));
    if (folder !== folders.at(-1)) counts[folders.push(folder) - 1] = 0;
    counts[counts.length - 1]++;
    names[index] = decode(path.slice(slash + 1));
  });
  return [names, kinds, counts, folders.map(decode)];
}

const scan = { action: Action.scan, syscall: 'scandir', name: 'readdir' };
const scanNames: Call = { ...scan, value: (listing, encoding) => split(listing, encoding)[0] };
const scanTypes: Call = { ...scan, value: split };
const treeNames: Call = { ...scanNames, action: Action.scanTree };
const treeTypes: Call = { ...scan, action: Action.scanTree, value: byDirectory };

export const readdir = (path: Path, encoding: Encoding, typed: boolean, request?: Request) =>
  perform(typed ? scanTypes : scanNames, request, encoding, path, undefined, raw(encoding));

export const readdirRecursive = (
  path: Path,
  encoding: Encoding,
  typed: boolean,
  request?: Request,
) => perform(typed ? treeTypes : treeNames, request, encoding, path, undefined, raw(encoding));

type Batch = [handle: DirHandle, encoding: Encoding, count: number];

const list: Call = {
  action: Action.list,
  syscall: 'readdir',
  value: (listing, [handle, encoding, count]: Batch) => handle.take(listing, encoding, count),
};
const closeDirectory: Call = { action: Action.close, syscall: 'closedir' };

// The first read gets every name. The others still go to the pool, as each of Node's does.
class DirHandle {
  readonly #descriptor: number;
  #listing: Exports[] = [];
  #taken = 0;

  constructor(descriptor: number) {
    this.#descriptor = descriptor;
  }

  read(encoding: Encoding, count: number, request?: Request): unknown {
    const batch: Batch = [this, encoding, count];
    return perform(list, request, batch, this.#descriptor, undefined, raw(encoding));
  }

  take(listing: Exports[], encoding: Encoding, count: number): unknown {
    if (this.#taken === 0) this.#listing = listing;
    const part = this.#listing.slice(this.#taken, this.#taken + 2 * count);
    this.#taken += part.length;
    const [names, kinds] = split(part, encoding);
    return part.length === 0 ? null : names.flatMap((name, index) => [name, kinds[index]]);
  }

  close(request?: Request): void {
    perform(closeDirectory, request, undefined, this.#descriptor);
  }
}

const openDirectory: Call = {
  action: Action.open,
  syscall: 'opendir',
  value: (descriptor, _, path) => new DirHandle(nameDescriptor(descriptor, path)),
};

export function opendir(path: Path, _encoding?: Encoding, request?: Request): DirHandle {
  const { O_DIRECTORY } = library('binding:constants').fs;
  return perform(openDirectory, request, undefined, path, undefined, O_DIRECTORY);
}

type Trips = Generator<[Call, Path], string | undefined, number>;

const makeOne: Call = { action: Action.makeDirectory, syscall: 'mkdir' };
const tryToMake = quiet(Action.makeDirectory, 'mkdir');
const hopeless: number[] = [Errno.EACCES, Errno.ENOSPC, Errno.ENOTDIR, Errno.EPERM];

// Gives the first directory that it made. Each step is a trip of its own to the pool.
function* makeWithParents(path: Path, namesWhole: boolean): Trips {
  const { Buffer } = library('buffer');
  const left: Exports[] = [path];
  let first: Path | undefined;
  while (left.length > 0) {
    const next = left.pop();
    let errno = yield [tryToMake, next];
    if (errno === 0) {
      first ??= next;
      continue;
    }
    const slash = next.lastIndexOf(typeof next === 'string' ? '/' : 0x2f);
    if (errno === Errno.ENOENT && slash > 0) {
      left.push(next, next.slice(0, slash));
      continue;
    }
    if (!hopeless.includes(errno) && errno !== Errno.ENOENT) {
      const found = yield [quietStatus, next];
      if (found === 0 && lastType() === FileType.directory) continue;
      if (errno === Errno.EEXIST && left.length > 0 && (found === 0 || !namesWhole)) {
        errno = Errno.ENOTDIR;
      } else if (found < 0) {
        errno = errno === Errno.EEXIST ? found : errno;
      }
    }
    throw systemError(errno, 'mkdir', namesWhole ? path : next);
  }
  return first && Buffer.from(first).toString();
}

export function mkdir(path: Path, mode: number, recursive: boolean, request?: Request): unknown {
  if (!recursive) return perform(makeOne, request, undefined, path, undefined, mode);
  if (request === usePromises) return promised((own) => mkdir(path, mode, true, own));
  const trips = makeWithParents(path, request === undefined);
  const travel = ([call, file]: [Call, Path], how: Request): number =>
    perform(call, how, undefined, file, undefined, mode);
  if (request === undefined) {
    let trip = trips.next();
    while (!trip.done) trip = trips.next(travel(trip.value, undefined));
    return trip.value;
  }
  const oncomplete = (_: unknown, errno: unknown): void => {
    let trip: ReturnType<Trips['next']>;
    try {
      trip = trips.next(errno as number);
    } catch (error) {
      request.oncomplete(error);
      return;
    }
    if (!trip.done) travel(trip.value, { oncomplete });
    else if (trip.value === undefined) request.oncomplete(null);
    else request.oncomplete(null, trip.value);
  };
  return oncomplete(null, 0);
}
