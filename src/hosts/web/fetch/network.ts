// https://fetch.spec.whatwg.org/#http-fetch, without CORS, cookies or a cache.
import { parseUrl } from '../../browser/site.ts';
import { native } from '../../native.ts';
import { whenAborted } from '../event-target.ts';
import { type Bytes, Content, decode, encode } from './body.ts';
import { type Header, headersFrom, listOf } from './headers.ts';
import type { RequestState } from './request.ts';
import { hasNoBody, isRedirect, makeResponse, opaqueResponse, type Response } from './response.ts';

/** In the order of `HttpNews::Kind`. */
const News = { head: 0, body: 1, failure: 2 } as const;
const mostRedirects = 20;
// A script may not set these, on which the framing of a request depends.
const forbidden =
  /^(accept-encoding|connection|content-length|expect|host|keep-alive|te|trailer|transfer-encoding|upgrade|proxy-.*|sec-.*)$/;

export interface Outcome {
  resolve(response: Response): void;
  reject(reason: unknown): void;
}

/** One request of a chain of redirects. */
interface Hop {
  url: string;
  method: string;
  headers: Header[];
  body: Bytes | undefined;
  redirects: number;
}

/** Chromium's message says nothing more, so the reason is the cause. */
export const networkError = (reason: string): TypeError =>
  new TypeError('Failed to fetch', { cause: reason });

export const withoutFragment = (url: string): string => url.split('#')[0];

function headerBytes({ headers }: Hop): Bytes {
  const lines = [...headersFrom(headers, true)]
    .filter(([name]) => !forbidden.test(name))
    .map(([name, value]) => (value ? `${name}: ${value}` : `${name};`));
  // To libcurl, a name and a colon mean that it is not to add that header itself.
  if (!headers.some(([name]) => name === 'content-type')) lines.push('content-type:');
  return encode([...lines, 'expect:'].join('\n'), 'latin1');
}

function parseHead(bytes: Bytes): { status: number; statusText: string; headers: Header[] } {
  const [first, ...lines] = decode(bytes, 'latin1').split(/\r?\n/);
  const [, status, ...reason] = first.split(' ');
  const headers = lines.flatMap((line): Header[] => {
    const colon = line.indexOf(':');
    return colon > 0 ? [[line.slice(0, colon).toLowerCase(), line.slice(colon + 1).trim()]] : [];
  });
  return { status: Number(status), statusText: reason.join(' '), headers };
}

/** Throws if the redirect may not be followed. */
function nextHop(hop: Hop, status: number, location: string): Hop {
  const target = parseUrl(decode(encode(location, 'latin1')), hop.url);
  if (!/^https?:$/.test(target.protocol)) throw new Error(`it redirects to ${target.href}`);
  if (hop.redirects === mostRedirects) throw new Error('there are too many redirects');
  const becomesGet = status === 303 ? hop.method !== 'HEAD' : status < 303 && hop.method === 'POST';
  const sameOrigin = target.origin === parseUrl(hop.url).origin;
  const isKept = ([name]: Header): boolean =>
    /^(authorization|cookie)$/.test(name)
      ? sameOrigin
      : !(becomesGet && name.startsWith('content-'));
  return {
    url: target.href,
    method: becomesGet ? 'GET' : hop.method,
    headers: hop.headers.filter(isKept),
    body: becomesGet ? undefined : hop.body,
    redirects: hop.redirects + 1,
  };
}

function send(hop: Hop, request: RequestState, outcome: Outcome): void {
  const url = withoutFragment(hop.url);
  const content = new Content(undefined, request.signal);
  const fail = (reason: unknown): void => {
    stop();
    outcome.reject(reason);
    content.fail(reason);
  };

  function takeHead(bytes: Bytes): void {
    const { status, statusText, headers: list } = parseHead(bytes);
    const headers = headersFrom(list, true);
    const location = isRedirect(status) ? headers.get('location') : null;
    if (location === null) {
      const state = {
        type: 'cors',
        url,
        redirected: hop.redirects > 0,
        status,
        statusText,
        headers,
      };
      const isEmpty = hasNoBody(status) || hop.method === 'HEAD';
      outcome.resolve(makeResponse(state, isEmpty ? undefined : content));
      return;
    }
    stop();
    if (request.redirect === 'error') throw new Error("it redirects, and `redirect` is 'error'");
    if (request.redirect === 'manual') outcome.resolve(opaqueResponse('opaqueredirect', url));
    else send(nextHop(hop, status, location), request, outcome);
  }

  function hear(kind: number, buffer: ArrayBuffer | undefined): void {
    try {
      if (!buffer) throw new Error('there is no memory for the response');
      const bytes = new Uint8Array(buffer);
      if (kind === News.failure) throw new Error(decode(bytes));
      if (kind === News.head) {
        takeHead(bytes);
      } else {
        stop();
        content.arrive(bytes);
      }
    } catch (error) {
      fail(networkError(`${url}: ${(error as Error).message}`));
    }
  }

  const body = hop.body ?? (/^(POST|PUT)$/.test(hop.method) ? new Uint8Array() : undefined);
  const transfer = native.startTransfer(url, hop.method, headerBytes(hop), body, hear) as number;
  const untie = request.signal[whenAborted](() => fail(request.signal.reason));
  function stop(): void {
    untie();
    native.abortTransfer(transfer);
  }
}

export function fetchFromNetwork(
  request: RequestState,
  body: Bytes | undefined,
  outcome: Outcome,
): void {
  const { url, method, headers } = request;
  send({ url, method, headers: listOf(headers), body, redirects: 0 }, request, outcome);
}
