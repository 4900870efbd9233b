// How an HTTP server finds its idle connections, and those whose requests are taking too long.
import { SafeSet } from '../../library/index.ts';
import { type Callback, native, settings } from '../../native.ts';
import { clearInterval, setInterval, type Timeout } from '../timers.ts';

let active = 0;
const parked: { timer: Timeout; period: number; since: number }[] = [];

// A server looks over its connections every 30 s. On a virtual clock that would keep one that is
// left listening busy for ever, so while there is nothing to look at, the looks are left out.
function setChecking(check: Callback, period: number): Timeout {
  const timer = setInterval(() => {
    check();
    if (active > 0 || !settings.simulated) return;
    parked.push({ timer, period: timer._repeat as number, since: native.readClock() });
    timer._repeat = null;
  }, period);
  return timer;
}

function resumeChecking(now: number): void {
  for (const { timer, period, since } of parked.splice(0)) {
    if (!timer._onTimeout) continue;
    timer._repeat = period;
    timer._idleTimeout = Math.ceil(period - ((now - since) % period));
    timer.refresh();
  }
}

export const serverTimers: object = { setInterval: setChecking, clearInterval };

/** It is active from its start, or the start of a request, until that request has all come. */
export class Connection {
  /** Negative while it is idle. */
  activeSince = -1;
  expired = false;
  hasHead = false;
  #list: ConnectionsList | undefined;

  join(list: ConnectionsList | undefined): void {
    this.remove();
    this.#list = list;
    list?.members.add(this);
    this.activate();
  }

  remove(): void {
    this.deactivate();
    this.#list?.members.delete(this);
    this.#list = undefined;
  }

  protected activate(): void {
    this.hasHead = this.expired = false;
    if (!this.#list) return;
    if (this.activeSince < 0) active++;
    this.activeSince = native.readClock();
    if (parked.length > 0) resumeChecking(this.activeSince);
  }

  protected deactivate(): void {
    if (this.activeSince >= 0) active--;
    this.activeSince = -1;
  }
}

export class ConnectionsList {
  readonly members: Set<Connection> = new SafeSet();

  all(): Connection[] {
    return [...this.members].sort((one, other) => one.activeSince - other.activeSince);
  }

  idle(): Connection[] {
    return this.all().filter((each) => each.activeSince < 0);
  }

  active(): Connection[] {
    return this.all().filter((each) => each.activeSince >= 0 && !each.expired);
  }

  /** Gives each connection once. A limit of zero is none. */
  expired(forHead: number, forRequest: number): Connection[] {
    const now = native.readClock();
    const whole = forRequest > 0 ? Math.max(forHead, forRequest) : Infinity;
    const head = Math.min(forHead || Infinity, forRequest || Infinity);
    return this.active().filter((each) => {
      each.expired = now - each.activeSince > (each.hasHead ? whole : head);
      return each.expired;
    });
  }
}
