// Where the two hosts' `fetch` differ.
import { isNode } from '../../native.ts';
import type { Outcome } from './network.ts';
import type { Request } from './request.ts';

export type URLParts = Record<'href' | 'origin' | 'protocol', string>;

interface FetchHost {
  /** Both throw if the address is malformed. */
  parseUrl(address: string, base?: string): URLParts;
  resolveAddress(address: string): string;
  /** Turns what `resolveAddress` gave into what a script sees. */
  publicAddress(url: string): string;
  /** Hands over a body that is already there. */
  soon(steps: () => void): void;
  send(request: Request, outcome: Outcome): void;
}

/** Each host fills it in. */
export const fetchHost = {} as FetchHost;

/** Node's words for a mistake, or Chromium's. */
export const mistake = (node: string, chromium: string, options?: ErrorOptions): TypeError =>
  new TypeError(isNode ? node : chromium, options);

export const constructing = (kind: string, problem: string): string =>
  `Failed to construct '${kind}': ${problem}`;
export const executing = (method: string, kind: string, problem: string): string =>
  `Failed to execute '${method}' on '${kind}': ${problem}`;
