// https://fetch.spec.whatwg.org/#fetch-method
import { library } from '../../library/index.ts';
import { Body } from './body.ts';
import { type Bytes, Content } from './content.ts';
import { FormData } from './form-data.ts';
import { Headers, headersFrom } from './headers.ts';
import { fetchHost } from './host.ts';
import { withoutFragment } from './network.ts';
import { Request, type RequestState, requestOf } from './request.ts';
import { makeResponse, Response } from './response.ts';

export interface Resource {
  bytes: Bytes;
  type: string;
}

/** Answers without a server. */
export function respond(request: RequestState, found: Resource | undefined): Response {
  const { bytes, type } = found ?? { bytes: new Uint8Array(), type: 'text/plain; charset=utf-8' };
  const state = {
    type: 'basic',
    url: withoutFragment(fetchHost.publicAddress(request.url)),
    status: found ? 200 : 404,
    statusText: found ? 'OK' : 'Not Found',
    headers: headersFrom(
      [
        ['content-length', `${bytes.length}`],
        ['content-type', type],
      ],
      true,
    ),
  };
  const body = request.method === 'HEAD' ? new Uint8Array() : bytes;
  return makeResponse(state, new Body(new Content(body, request.signal)));
}

export function readDataUrl(url: string): Resource | undefined {
  const { dataURLProcessor } = library('internal/data_url');
  const data = url.startsWith('data:') && dataURLProcessor(new (library('internal/url').URL)(url));
  if (!data || data === 'failure') return undefined;
  return { bytes: new Uint8Array(data.body), type: `${data.mimeType}` };
}

function fetch(...parameters: [input: unknown, init?: unknown]): Promise<Response> {
  return new Promise((resolve, reject) => {
    const request = new Request(...parameters);
    requestOf(request).signal.throwIfAborted();
    fetchHost.send(request, { resolve, reject });
  });
}

export const fetchGlobals: Record<string, unknown> = {
  FormData,
  Headers,
  Request,
  Response,
  fetch,
};
