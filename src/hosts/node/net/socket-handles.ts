// The handles of TCP and of local sockets.
import { type Exports, library, path, unsupported } from '../../library/index.ts';
import { native, settings } from '../../native.ts';
import { ownerSymbol } from '../async-hooks.ts';
import type { Status } from './natives.ts';
import { errorNumber, type Request, Setting, StreamHandle } from './stream-handle.ts';

export const tcpConstants = { SOCKET: 0, SERVER: 1, UV_TCP_IPV6ONLY: 1, UV_TCP_REUSEPORT: 2 };
export const pipeConstants = { SOCKET: 0, SERVER: 1, UV_READABLE: 1, UV_WRITABLE: 2 };

export function explainRefusal(error: Exports): void {
  error.message += '. A simulated run has no network but its own loopback; use `glassloop run`';
}

export class TCP extends StreamHandle {
  #typeOfService = 0;

  bind(host: string, port: number, flags = 0): Status {
    return this.#bind(4, host, port, flags);
  }

  bind6(host: string, port: number, flags = 0): Status {
    return this.#bind(6, host, port, flags);
  }

  connect(request: Request, host: string, port: number): Status {
    return this.#connect(request, 4, host, port);
  }

  connect6(request: Request, host: string, port: number): Status {
    return this.#connect(request, 6, host, port);
  }

  getsockname(into: object): Status {
    return this.#address(false, into);
  }

  getpeername(into: object): Status {
    return this.#address(true, into);
  }

  setNoDelay(enabled: boolean): Status {
    return this.set(Setting.noDelay, enabled);
  }

  /** The times are in seconds. Zero leaves the system's own. */
  setKeepAlive(enabled: boolean, idle: number, interval = 1, count = 10): Status {
    const status = this.set(Setting.keepAlive, enabled);
    if (status !== 0 || !enabled || !(idle > 0)) return status;
    return (
      this.set(Setting.keepIdle, idle) ||
      this.set(Setting.keepInterval, interval) ||
      this.set(Setting.keepCount, count)
    );
  }

  setTypeOfService(type: number): Status {
    this.#typeOfService = type;
    return this.set(Setting.typeOfService, type);
  }

  getTypeOfService(): number {
    return this.#typeOfService;
  }

  reset(callback: unknown): Status {
    const status = native.resetStream(this.id);
    this.close(callback);
    return status;
  }

  #bind(family: number, host: string, port: number, flags: number): Status {
    const ipv6Only = family === 6 && (flags & tcpConstants.UV_TCP_IPV6ONLY) !== 0;
    const reusePort = (flags & tcpConstants.UV_TCP_REUSEPORT) !== 0;
    return native.bindStream(this.id, family, host, port | 0, ipv6Only, reusePort);
  }

  #connect(request: Request, family: number, host: string, port: number): Status {
    const status = this.connectTo(request, family, host, port | 0);
    if (settings.simulated && status === errorNumber('ENETUNREACH')) {
      (this as Exports)[ownerSymbol]?.once(library('events').errorMonitor, explainRefusal);
    }
    return status;
  }

  #address(ofPeer: boolean, into: object): Status {
    const found = native.streamAddress(this.id, ofPeer);
    if (typeof found === 'number') return found;
    Object.assign(into, { address: found[1], family: `IPv${found[0]}`, port: found[2] });
    return 0;
  }
}

// The script's folder need not be the process's. But a socket's path is short, and one that fits
// only as it was given has to be left so.
function socketPath(name: string): string {
  const longest = 107;
  const absolute = name.startsWith('\0') ? name : path.resolve(name);
  return native.utf8Length(absolute) > longest ? name : absolute;
}

export class Pipe extends StreamHandle {
  bind(name: string): Status {
    return native.bindStream(this.id, 0, socketPath(name), 0, false, false);
  }

  connect(request: Request, name: string): Status {
    return this.connectTo(request, 0, socketPath(name), 0);
  }

  fchmod(mode: number): Status {
    const reading = mode & pipeConstants.UV_READABLE ? 0o444 : 0;
    return this.set(Setting.fileMode, reading | (mode & pipeConstants.UV_WRITABLE ? 0o222 : 0));
  }

  /** Only for standard input. */
  open(descriptor: number): Status {
    if (descriptor !== 0) throw unsupported(`A socket on descriptor ${descriptor}`);
    return native.openInput(this.id);
  }

  setRawMode(mode: number): Status {
    return this.set(Setting.terminalMode, mode);
  }
}
