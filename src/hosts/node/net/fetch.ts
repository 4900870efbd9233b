// Node's `fetch`. It goes through `http`, and so through either world's network.
import { type Exports, library, unsupported } from '../../library/index.ts';
import { settings } from '../../native.ts';
import { chunksOf } from '../../web/fetch/body.ts';
import { sendByCurl } from '../../web/fetch/curl-transport.ts';
import type { Header } from '../../web/fetch/headers.ts';
import { fetchHost } from '../../web/fetch/host.ts';
import { readDataUrl, respond } from '../../web/fetch/index.ts';
import {
  fetchFromNetwork,
  type Hop,
  type Listener,
  networkError,
  type Outcome,
  type Transport,
} from '../../web/fetch/network.ts';
import { type Request, requestOf } from '../../web/fetch/request.ts';
import { queueCallback } from '../../web/jobs.ts';
import { nextTick } from '../ticks.ts';
import { setTimeout } from '../timers.ts';
import { explainRefusal } from './socket-handles.ts';
import { coldStart } from './stream-handle.ts';

// Node's limits, in milliseconds: on an idle connection, and on a silent server.
const longestIdle = 4000;
const longestSilence = 300_000;
const mostCodings = 5;
const usualHeaders: Header[] = [
  ['accept', '*/*'],
  ['accept-language', '*'],
  ['sec-fetch-mode', 'cors'],
  ['user-agent', 'node'],
  ['accept-encoding', 'gzip, deflate'],
];
let agent: Exports;

const parseUrl = (address: string, base?: string): Exports =>
  new (library('internal/url').URL)(address, base);

const fault = (name: string, code: string, message: string): Error =>
  Object.assign(new Error(message), { name, code });

// The names that Node's own client has for these.
function renamed(error: Exports): Error {
  if (error.code === 'ECONNRESET' && !error.syscall)
    return fault('SocketError', 'UND_ERR_SOCKET', 'other side closed');
  if (!error.code?.startsWith?.('HPE_')) return error;
  const message = `Response does not match the HTTP/1.1 protocol (${error.reason})`;
  return fault('HTTPParserError', error.code, message);
}

function headerList({ headers, method, body }: Hop, host: string): string[] {
  const own = headers.filter(([name]) => !/^(host|transfer-encoding|content-length)$/.test(name));
  const list = [['host', host]];
  if (!own.some(([name]) => name === 'connection')) list.push(['connection', 'keep-alive']);
  list.push(...own);
  const size = body
    ? (body.whole?.length ?? headers.find(([name]) => name === 'content-length')?.[1])
    : 0;
  if (size === undefined) list.push(['transfer-encoding', 'chunked']);
  else if (body || /^(POST|PUT|PATCH)$/.test(method)) list.push(['content-length', `${size}`]);
  return list.flat();
}

async function pump(stream: Exports, request: Exports): Promise<void> {
  for await (const chunk of chunksOf(stream)) {
    if (request.destroyed) return;
    if (!request.write(chunk)) await library('events').once(request, 'drain');
  }
  request.end();
}

function decoded(response: Exports): Exports {
  const codings = response.headers['content-encoding']?.toLowerCase().split(/\s*,\s*/) ?? [];
  if (
    codings.length === 0 ||
    !codings.every((name: string) => /^((x-)?gzip|deflate)$/.test(name))
  ) {
    const lacked = codings.find((name: string) => name === 'br' || name === 'zstd');
    return lacked ? response.destroy(unsupported(`Decoding a body from ${lacked}`)) : response;
  }
  if (codings.length > mostCodings)
    return response.destroy(new Error('too many content-encodings in response'));
  // As in browsers, a body that stops short is no error.
  const { createUnzip, constants } = library('zlib');
  const decoders = codings.map(() => createUnzip({ finishFlush: constants.Z_SYNC_FLUSH }));
  return library('stream').pipeline(response, ...decoders, () => {});
}

/** Gives the stream of the body. */
function receive(response: Exports, listener: Listener): Exports {
  const raw: string[] = response.rawHeaders;
  const headers = raw.flatMap((name, i): Header[] =>
    i % 2 ? [] : [[name.toLowerCase(), raw[i + 1]]],
  );
  listener.head(response.statusCode, response.statusMessage, headers);
  return decoded(response);
}

function makeAgent(): object {
  class Agent extends library('_http_agent').Agent {
    keepSocketAlive(socket: Exports): boolean {
      return super.keepSocketAlive(socket) && !!socket.setTimeout(longestIdle);
    }

    reuseSocket(socket: Exports, request: object): void {
      super.reuseSocket(socket.setTimeout(0), request);
    }
  }
  return Reflect.construct(Agent, [{ keepAlive: true }]);
}

const sendByHttp: Transport = (hop, listener) => {
  const url = parseUrl(hop.url);
  let stopped = false;
  let response: Exports;
  let body: Exports;
  const fail = (error: unknown): void => {
    if (!stopped) listener.fail(renamed(error));
  };
  agent ??= makeAgent();
  const request = new (library('_http_client').ClientRequest)({
    agent,
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: url.port,
    path: url.pathname + url.search,
    method: hop.method,
    headers: headerList(hop, url.host),
  });
  const silence = setTimeout(() => {
    if (body?.isPaused()) return void silence.refresh();
    const part = response ? 'Body' : 'Headers';
    fail(
      fault(
        `${part}TimeoutError`,
        `UND_ERR_${part.toUpperCase()}_TIMEOUT`,
        `${part} Timeout Error`,
      ),
    );
  }, longestSilence).unref();
  request.on('error', fail).on('close', () => silence.close());
  request.on('response', (given: Exports) => {
    response = given.on('error', fail);
    body = receive(response, listener).on('error', fail);
    body.on('data', (chunk: Uint8Array) => {
      if (!response.complete) silence.refresh();
      if (!stopped && !listener.data(new Uint8Array(chunk))) body.pause();
    });
    body.on('end', () => stopped || listener.end());
  });
  const whole = hop.body?.whole;
  if (hop.body && !whole) pump(hop.body.stream, request).catch(fail);
  else request.end(whole);
  return {
    resume: () => body?.resume(),
    stop(): void {
      stopped = true;
      // A redirect's short body comes with its head, and then the connection can be used again.
      nextTick(() => (response?.complete && body === response ? body.resume() : request.destroy()));
    },
  };
};

const transport: Transport = (hop, listener) => {
  const missing = usualHeaders.filter(([name]) => !hop.headers.some((own) => own[0] === name));
  const full = { ...hop, headers: [...hop.headers, ...missing] };
  if (hop.url.startsWith('http:')) return sendByHttp(full, listener);
  if (!settings.simulated) return sendByCurl(full, listener);
  const refusal = new Error(`Cannot reach ${hop.url}, which needs TLS`);
  explainRefusal(refusal);
  queueCallback(() => listener.fail(refusal));
  return { resume(): void {}, stop(): void {} };
};

Object.assign(fetchHost, {
  parseUrl,
  resolveAddress: (address: string) => parseUrl(address).href,
  publicAddress: (url: string) => url,
  soon: queueCallback,
  send(made: Request, outcome: Outcome): void {
    const request = requestOf(made);
    if (/^https?:/.test(request.url)) {
      coldStart('fetch', 20);
      fetchFromNetwork(made, outcome, transport);
      return;
    }
    const data = readDataUrl(request.url);
    if (!data) throw networkError(new Error('unknown scheme'), request.url);
    outcome.resolve(respond(request, data));
  },
});
