// https://fetch.spec.whatwg.org/#response-class
import { isNode } from '../../native.ts';
import { dictionary, shapeInterfaces, showAs } from '../interfaces.ts';
import { type Body, bodyFrom, cloneBody, defineBody, setBody } from './body.ts';
import { copyHeaders, Headers, headersFrom } from './headers.ts';
import { constructing, executing, fetchHost, mistake } from './host.ts';

export interface ResponseState {
  type: string;
  url: string;
  redirected: boolean;
  status: number;
  statusText: string;
  headers: Headers;
}

export const isRedirect = (status: number): boolean => [301, 302, 303, 307, 308].includes(status);
export const hasNoBody = (status: number): boolean => [204, 205, 304].includes(status);

export let makeResponse: (state: Partial<ResponseState>, body?: Body) => Response;

/** A response that shows nothing. */
export const opaqueResponse = (type: string, url = ''): Response =>
  makeResponse({ type, url, status: 0, headers: headersFrom([], true) });

const { stringify } = JSON;

export class Response {
  readonly #state: ResponseState;

  static {
    makeResponse = (state, body) => {
      const response = new Response();
      Object.assign(response.#state, state);
      setBody(response, body);
      return response;
    };
  }

  constructor(body: unknown = null, init: unknown = undefined) {
    const { headers, status: given = 200, statusText = '' } = dictionary(init);
    const status = given & 0xffff;
    if (status < 200 || status > 599) {
      throw new RangeError(
        isNode
          ? 'init["status"] must be in the range of 200 to 599, inclusive.'
          : constructing(
              'Response',
              `The status provided (${status}) is outside the range [200, 599].`,
            ),
      );
    }
    if (body !== null && hasNoBody(status)) {
      throw mistake(
        `Response constructor: Invalid response status code ${status}`,
        constructing('Response', 'Response with null body status cannot have body'),
      );
    }
    this.#state = {
      type: 'default',
      url: '',
      redirected: false,
      status,
      statusText: `${statusText}`,
      headers: new Headers(headers),
    };
    setBody(this, bodyFrom(body, this.#state.headers));
  }

  static error(): Response {
    return opaqueResponse('error');
  }

  static redirect(address: unknown, status = 302): Response {
    const { href } = fetchHost.parseUrl(`${address}`);
    if (!isRedirect(status)) {
      throw new RangeError(
        isNode
          ? `Invalid status code ${status}`
          : executing('redirect', 'Response', 'Invalid status code'),
      );
    }
    return makeResponse({ status, headers: headersFrom([['location', href]], true) });
  }

  static json(value: unknown, init: unknown = undefined): Response {
    const text = stringify(value);
    if (text === undefined) {
      throw mistake(
        'Value is not JSON serializable',
        executing('json', 'Response', 'The data is not JSON serializable'),
      );
    }
    const { headers: given, status, statusText } = dictionary(init);
    const headers = new Headers(given);
    if (!headers.has('content-type')) headers.set('content-type', 'application/json');
    return new Response(text, { headers, status, statusText });
  }

  get type(): string {
    return this.#state.type;
  }
  get url(): string {
    return this.#state.url;
  }
  get redirected(): boolean {
    return this.#state.redirected;
  }
  get status(): number {
    return this.#state.status;
  }
  get ok(): boolean {
    return this.#state.status >= 200 && this.#state.status < 300;
  }
  get statusText(): string {
    return this.#state.statusText;
  }
  get headers(): Headers {
    return this.#state.headers;
  }

  clone(): Response {
    const headers = copyHeaders(this.#state.headers);
    return makeResponse({ ...this.#state, headers }, cloneBody(this, 'Response'));
  }
}

defineBody(Response);
shapeInterfaces(Response);
showAs(Response, [
  'status',
  'statusText',
  'headers',
  'bodyUsed',
  'ok',
  'redirected',
  'type',
  'url',
]);
