// https://fetch.spec.whatwg.org/#request-class
import { publicAddress, resolveAddress } from '../../browser/site.ts';
import { AbortSignal, follow, isAbortSignal } from '../abort.ts';
import {
  dictionary,
  internal,
  isObject,
  requireArguments,
  shapeInterfaces,
  showAs,
} from '../interfaces.ts';
import { bodyOf, contentFrom, contentToClone, defineBody, setContent } from './body.ts';
import { Headers, isToken } from './headers.ts';

export interface RequestState {
  /** As `resolveAddress` gives it. */
  url: string;
  method: string;
  headers: Headers;
  signal: AbortSignal;
  redirect: string;
}

export let requestOf: (request: Request) => RequestState;

const refuse = (problem: string): never => {
  throw new TypeError(`Failed to construct 'Request': ${problem}`);
};

function urlFrom(address: string): string {
  let url: string;
  try {
    url = resolveAddress(address);
  } catch {
    return refuse(`Failed to parse URL from ${address}`);
  }
  if (!/^https?:\/\/[^/]*@/.test(url)) return url;
  return refuse(`Request cannot be constructed from a URL that includes credentials: ${address}`);
}

function methodFrom(given: string): string {
  if (!isToken(given)) refuse(`'${given}' is not a valid HTTP method.`);
  if (/^(connect|trace|track)$/i.test(given)) refuse(`'${given}' HTTP method is unsupported.`);
  return /^(delete|get|head|options|post|put)$/i.test(given) ? given.toUpperCase() : given;
}

export class Request {
  readonly #state: RequestState;

  static {
    requestOf = (request) => request.#state;
  }

  constructor(...parameters: [input: unknown, init?: unknown]) {
    requireArguments(parameters.length, 'input');
    const [input] = parameters;
    const base = isObject(input) && #state in input ? input.#state : undefined;
    const {
      body,
      headers = base?.headers,
      method = base?.method ?? 'GET',
      redirect = base?.redirect ?? 'follow',
      signal = base?.signal,
    } = dictionary(parameters[1]);
    if (signal && !isAbortSignal(signal)) refuse("Failed to convert value to 'AbortSignal'.");
    if (!['follow', 'error', 'manual'].includes(redirect)) {
      refuse(`The provided value '${redirect}' is not a valid enum value of type RequestRedirect.`);
    }
    this.#state = {
      url: base?.url ?? urlFrom(`${input}`),
      method: methodFrom(`${method}`),
      headers: new Headers(headers),
      signal: follow(new AbortSignal(internal), signal ? [signal] : []),
      redirect,
    };

    const own = contentFrom(body, this.#state.headers);
    const inherited = base && !own ? bodyOf(input as object) : undefined;
    const content = own ?? inherited?.content;
    if (content && /^(GET|HEAD)$/.test(this.#state.method)) {
      refuse('Request with GET/HEAD method cannot have body.');
    }
    if (inherited?.used) {
      refuse('Cannot construct a Request with a Request object that has already been used.');
    }
    if (inherited?.content) inherited.used = true;
    setContent(this, content);
  }

  get url(): string {
    return publicAddress(this.#state.url);
  }
  get method(): string {
    return this.#state.method;
  }
  get headers(): Headers {
    return this.#state.headers;
  }
  get signal(): AbortSignal {
    return this.#state.signal;
  }
  get redirect(): string {
    return this.#state.redirect;
  }

  clone(): Request {
    const content = contentToClone(this, 'Request');
    const copy = new Request(this);
    setContent(this, content);
    return copy;
  }
}

defineBody(Request);
shapeInterfaces(Request);
showAs(Request, ['method', 'url', 'headers']);
