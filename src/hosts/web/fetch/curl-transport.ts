// Requests by libcurl: all of a real page's, and those of Node's that need TLS.
import { isNode, native } from '../../native.ts';
import { type Bytes, decode, encode } from './content.ts';
import { type Header, headersFrom } from './headers.ts';
import type { Hop, Listener, Transport } from './network.ts';

/** In the order of `HttpNews::Kind`. */
const News = { head: 0, body: 1, end: 2, failure: 3 } as const;
// A script may not set these, on which the framing of a request depends.
const framing =
  /^(accept-encoding|connection|content-length|expect|host|keep-alive|te|trailer|transfer-encoding|upgrade)$/;
const isForbidden = (name: string): boolean =>
  framing.test(name) || (!isNode && /^(proxy|sec)-/.test(name));

function headerBytes({ headers }: Hop): Bytes {
  const lines = [...headersFrom(headers, true)]
    .filter(([name]) => !isForbidden(name))
    .map(([name, value]) => (value ? `${name}: ${value}` : `${name};`));
  // To libcurl, a name and a colon mean that it is not to add that header itself.
  if (!headers.some(([name]) => name === 'content-type')) lines.push('content-type:');
  return encode([...lines, 'expect:'].join('\n'), 'latin1');
}

function tellHead(bytes: Bytes, listener: Listener): void {
  const [first, ...lines] = decode(bytes, 'latin1').split(/\r?\n/);
  const [, status, ...reason] = first.split(' ');
  const headers = lines.flatMap((line): Header[] => {
    const colon = line.indexOf(':');
    return colon > 0 ? [[line.slice(0, colon).toLowerCase(), line.slice(colon + 1).trim()]] : [];
  });
  listener.head(Number(status), reason.join(' '), headers);
}

export const sendByCurl: Transport = (hop, listener) => {
  let transfer: number | undefined;
  let stopped = false;

  function hear(kind: number, buffer: ArrayBuffer | undefined): void {
    const bytes = buffer && new Uint8Array(buffer);
    if (!bytes) listener.fail(new Error('there is no memory for the response'));
    else if (kind === News.failure) listener.fail(new Error(decode(bytes)));
    else if (kind === News.head) tellHead(bytes, listener);
    else if (kind === News.body) listener.data(bytes);
    else listener.end();
  }

  function start(body: Bytes | undefined): void {
    if (!stopped)
      transfer = native.startTransfer(hop.url, hop.method, headerBytes(hop), body, hear);
  }

  const whole = hop.body?.whole;
  if (hop.body && !whole) hop.body.read(start, (error) => listener.fail(error as Error));
  else start(whole ?? (/^(POST|PUT)$/.test(hop.method) ? new Uint8Array() : undefined));
  return {
    resume(): void {}, // it never waits, and gives up on a body of over 256 MB
    stop(): void {
      stopped = true;
      if (transfer !== undefined) native.abortTransfer(transfer);
    },
  };
};
