// https://fetch.spec.whatwg.org/#http-fetch, without CORS, cookies or a cache.
import { isNode } from '../../native.ts';
import { whenAborted } from '../event-target.ts';
import { Body, bodyOf } from './body.ts';
import { type Bytes, Content, decode, encode, type Source } from './content.ts';
import { type Header, headersFrom, listOf } from './headers.ts';
import { fetchHost } from './host.ts';
import { type Request, type RequestState, requestOf } from './request.ts';
import { hasNoBody, isRedirect, makeResponse, opaqueResponse, type Response } from './response.ts';

const mostRedirects = 20;

export interface Outcome {
  resolve(response: Response): void;
  reject(reason: unknown): void;
}

/** One request of a chain of redirects. */
export interface Hop {
  url: string;
  method: string;
  headers: Header[];
  body: Body | undefined;
  redirects: number;
}

export interface Listener {
  head(status: number, statusText: string, headers: Header[]): void;
  /** Says whether to go on. If not, the transport may wait to be resumed. */
  data(bytes: Bytes): boolean;
  end(): void;
  fail(cause: Error): void;
}

/** Sends one request. It tells the listener nothing before it returns, nor after it is stopped. */
export type Transport = (hop: Hop, listener: Listener) => Source;

/** Chromium's message says nothing more, so there too the reason is the cause. */
export function networkError(cause: Error, url: string, inBody = false): TypeError {
  if (isNode) return new TypeError(inBody ? 'terminated' : 'fetch failed', { cause });
  return new TypeError('Failed to fetch', { cause: `${url}: ${cause.message}` });
}

export const withoutFragment = (url: string): string => url.split('#')[0];

/** Throws if the redirect may not be followed. */
function nextHop(hop: Hop, status: number, location: string): Hop {
  const target = fetchHost.parseUrl(decode(encode(location, 'latin1')), hop.url);
  if (!/^https?:$/.test(target.protocol)) throw new Error(`it redirects to ${target.href}`);
  if (hop.redirects === mostRedirects)
    throw new Error(isNode ? 'redirect count exceeded' : 'there are too many redirects');
  const becomesGet = status === 303 ? hop.method !== 'HEAD' : status < 303 && hop.method === 'POST';
  if (status !== 303 && hop.body && !hop.body.whole)
    throw new Error('a stream cannot be sent twice');
  const sameOrigin = target.origin === fetchHost.parseUrl(hop.url).origin;
  const isKept = ([name]: Header): boolean =>
    /^((proxy-)?authorization|cookie)$/.test(name)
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

function send(hop: Hop, request: RequestState, outcome: Outcome, transport: Transport): void {
  const url = withoutFragment(hop.url);
  const content = new Content(undefined, request.signal);
  let hasHead = false;
  const fail = (reason: unknown): void => {
    stop();
    if (!hasHead) outcome.reject(reason);
    content.fail(reason);
  };

  function redirect(status: number, location: string): void {
    stop();
    if (request.redirect === 'error')
      throw new Error(isNode ? 'unexpected redirect' : "it redirects, and `redirect` is 'error'");
    if (request.redirect === 'manual') outcome.resolve(opaqueResponse('opaqueredirect', url));
    else send(nextHop(hop, status, location), request, outcome, transport);
  }

  function head(status: number, statusText: string, list: Header[]): void {
    const headers = headersFrom(list, true);
    const location = isRedirect(status) ? headers.get('location') : null;
    try {
      if (location !== null && !(isNode && request.redirect === 'manual')) {
        redirect(status, location);
        return;
      }
    } catch (error) {
      fail(networkError(error as Error, url));
      return;
    }
    hasHead = true;
    const type = isNode ? 'basic' : 'cors';
    const state = { type, url, redirected: hop.redirects > 0, status, statusText, headers };
    const isEmpty = hasNoBody(status) || hop.method === 'HEAD';
    outcome.resolve(makeResponse(state, isEmpty ? undefined : new Body(content)));
  }

  const source = transport(
    { ...hop, url },
    {
      head,
      data: (bytes) => content.add(bytes),
      end(): void {
        untie();
        content.end();
      },
      fail: (cause) => fail(networkError(cause, url, hasHead)),
    },
  );
  const untie = request.signal[whenAborted](() => fail(request.signal.reason));
  function stop(): void {
    untie();
    source.stop();
  }
  content.source = { resume: source.resume, stop };
}

export function fetchFromNetwork(made: Request, outcome: Outcome, transport: Transport): void {
  const request = requestOf(made);
  const { url, method, headers } = request;
  const hop = { url, method, headers: listOf(headers), body: bodyOf(made), redirects: 0 };
  send(hop, request, outcome, transport);
}
