// https://fetch.spec.whatwg.org/#request-class
import { isNode } from '../../native.ts';
import { AbortSignal, follow, isAbortSignal } from '../abort.ts';
import {
  dictionary,
  internal,
  isObject,
  requireArguments,
  shapeInterfaces,
  showAs,
} from '../interfaces.ts';
import { bodyFrom, bodyOf, cloneBody, defineBody, isStreaming, setBody } from './body.ts';
import { Headers, isToken } from './headers.ts';
import { constructing, fetchHost, mistake } from './host.ts';

export interface RequestState {
  /** As `resolveAddress` gives it. */
  url: string;
  method: string;
  headers: Headers;
  signal: AbortSignal;
  redirect: string;
  passive: Record<string, unknown>;
}

/** Options that a request keeps and shows. They concern caches, cookies and CORS, which it lacks. */
const passive = {
  referrer: 'about:client',
  referrerPolicy: '',
  mode: 'cors',
  credentials: 'same-origin',
  cache: 'default',
  integrity: '',
  keepalive: false,
  destination: '',
  duplex: 'half',
};

export let requestOf: (request: Request) => RequestState;

const refuse = (problem: string, options?: ErrorOptions): never => {
  throw mistake(problem, constructing('Request', problem), options);
};

function urlFrom(address: string): string {
  let url: string;
  try {
    url = fetchHost.resolveAddress(address);
  } catch (cause) {
    return refuse(`Failed to parse URL from ${address}`, isNode ? { cause } : undefined);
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
    const init = dictionary(parameters[1]);
    const {
      body,
      headers = base?.headers,
      method = base?.method ?? 'GET',
      redirect = base?.redirect ?? 'follow',
      signal = base?.signal,
    } = init;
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
      passive: {},
    };
    for (const [name, usual] of Object.entries(passive))
      this.#state.passive[name] = init[name] ?? base?.passive[name] ?? usual;

    if (isStreaming(body) && init.duplex !== 'half') {
      throw mistake(
        'RequestInit: duplex option is required when sending a body.',
        constructing(
          'Request',
          'The `duplex` member must be specified for a request with a streaming body',
        ),
      );
    }
    const own = bodyFrom(body, this.#state.headers);
    const inherited = base && !own ? bodyOf(input as object) : undefined;
    if ((own ?? inherited) && /^(GET|HEAD)$/.test(this.#state.method)) {
      refuse('Request with GET/HEAD method cannot have body.');
    }
    if (inherited?.unusable) {
      refuse('Cannot construct a Request with a Request object that has already been used.');
    }
    setBody(this, own ?? inherited?.take());
  }

  get url(): string {
    return fetchHost.publicAddress(this.#state.url);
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
    const own = bodyOf(this);
    const given = cloneBody(this, 'Request');
    setBody(this, given);
    const copy = new Request(this);
    setBody(this, own);
    return copy;
  }
}

for (const name of Object.keys(passive)) {
  Object.defineProperty(Request.prototype, name, {
    get(): unknown {
      return requestOf(this).passive[name];
    },
    configurable: true,
  });
}
defineBody(Request);
shapeInterfaces(Request);
showAs(Request, ['method', 'url', 'headers']);
