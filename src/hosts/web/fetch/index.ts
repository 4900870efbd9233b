// https://fetch.spec.whatwg.org/#fetch-method
import { fetchTime, isOnSite, publicAddress, readSiteFile } from '../../browser/site.ts';
import { queueTask, TaskType } from '../../browser/tasks.ts';
import { library, unmetered } from '../../library/index.ts';
import { settings } from '../../native.ts';
import { whenAborted } from '../event-target.ts';
import { cancel } from '../jobs.ts';
import { type Bytes, bodyOf, Content } from './body.ts';
import { Headers, headersFrom } from './headers.ts';
import { fetchFromNetwork, networkError, type Outcome, withoutFragment } from './network.ts';
import { Request, type RequestState, requestOf } from './request.ts';
import { makeResponse, Response } from './response.ts';

function respond(
  request: RequestState,
  found: { bytes: Bytes; type: string } | undefined,
): Response {
  const { bytes, type } = found ?? { bytes: new Uint8Array(), type: 'text/plain; charset=utf-8' };
  const state = {
    type: 'basic',
    url: withoutFragment(publicAddress(request.url)),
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
  return makeResponse(state, new Content(body, request.signal));
}

/** Answers as the page's server would. Throws for an address that is not its to answer. */
function serve(request: RequestState): Response {
  const { url } = request;
  if (isOnSite(url)) {
    const file = readSiteFile(url);
    return respond(request, file && { bytes: new Uint8Array(file.bytes), type: file.type });
  }
  if (/^https?:/.test(url)) {
    throw new TypeError(
      `Failed to fetch ${url}: a simulated run has no network. Use \`glassloop run\`, or a file beside the page`,
    );
  }
  const { dataURLProcessor } = library('internal/data_url');
  const data = url.startsWith('data:') && dataURLProcessor(new (library('internal/url').URL)(url));
  if (!data || data === 'failure')
    throw networkError(`${url} is not an address that a page can read`);
  return respond(request, { bytes: new Uint8Array(data.body), type: `${data.mimeType}` });
}

function fetchLocally(request: RequestState, { resolve, reject }: Outcome): void {
  const answer = (): void => {
    untie();
    try {
      resolve(unmetered(() => serve(request)));
    } catch (error) {
      reject(error);
    }
  };
  const task = queueTask(TaskType.fetch, answer, request.url.startsWith('data:') ? 0 : fetchTime);
  const untie = request.signal[whenAborted](() => {
    cancel(task);
    reject(request.signal.reason);
  });
}

function fetch(...parameters: [input: unknown, init?: unknown]): Promise<Response> {
  return new Promise((resolve, reject) => {
    const made = new Request(...parameters);
    const request = requestOf(made);
    request.signal.throwIfAborted();
    if (/^https?:/.test(request.url) && !settings.simulated) {
      fetchFromNetwork(request, bodyOf(made).content?.bytes, { resolve, reject });
    } else {
      fetchLocally(request, { resolve, reject });
    }
  });
}

/** The globals of fetch, for a window and for a worker. */
export const fetchGlobals: Record<string, unknown> = { Headers, Request, Response, fetch };
