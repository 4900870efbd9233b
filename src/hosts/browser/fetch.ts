// A page's `fetch`: its own folder, and in the real world other servers.
import { unmetered } from '../library/index.ts';
import { settings } from '../native.ts';
import { whenAborted } from '../web/event-target.ts';
import { sendByCurl } from '../web/fetch/curl-transport.ts';
import { fetchHost } from '../web/fetch/host.ts';
import { readDataUrl, respond } from '../web/fetch/index.ts';
import { fetchFromNetwork, type Outcome } from '../web/fetch/network.ts';
import { type Request, type RequestState, requestOf } from '../web/fetch/request.ts';
import type { Response } from '../web/fetch/response.ts';
import { cancel } from '../web/jobs.ts';
import {
  fetchTime,
  isOnSite,
  parseUrl,
  publicAddress,
  readSiteFile,
  resolveAddress,
} from './site.ts';
import { queueTask, TaskType } from './tasks.ts';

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
  const data = readDataUrl(url);
  if (data) return respond(request, data);
  throw new TypeError('Failed to fetch', {
    cause: `${url} is not an address that a page can read`,
  });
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

Object.assign(fetchHost, {
  parseUrl,
  resolveAddress,
  publicAddress,
  // Chromium hands over even bytes that it has in a task.
  soon: (steps: () => void) => queueTask(TaskType.fetch, steps),
  send(made: Request, outcome: Outcome): void {
    const request = requestOf(made);
    if (/^https?:/.test(request.url) && !settings.simulated)
      fetchFromNetwork(made, outcome, sendByCurl);
    else fetchLocally(request, outcome);
  },
});
