// What Node's `http` has under each connection. http_parser.cpp does the parsing.
import { type Exports, library } from '../../library/index.ts';
import { type Callback, getContext, native, setContext, settings } from '../../native.ts';
import { Connection, ConnectionsList } from './connections.ts';
import { type Consumer, coldStart, StreamHandle, Use } from './stream-handle.ts';

// As in http_natives.cpp and http_parser.hpp.
const Report = {
  found: 0,
  used: 1,
  bodySize: 2,
  methodOrStatus: 3,
  version: 4,
  upgrade: 5,
  keepAlive: 6,
  complete: 7,
} as const;
const Found = { nothing: 0, head: 1, body: 2, end: 3, fault: 4 } as const;
const Leniency = { none: 0, values: 1, head: 2 } as const;
const report = new Int32Array(new ArrayBuffer(32));

/** Where the library puts its callbacks on a parser. */
const On = { headers: 1, headersComplete: 2, body: 3, messageComplete: 4, execute: 5 } as const;
/** What the callback for a head can answer. */
const Answer = { noBody: 1, upgrade: 2 } as const;

export const largestHead: number = 16 * 1024;
const requests = 1;
const nothing = new Uint8Array();
let connect: number;
let Buffer: Exports;

function copy(bytes: Uint8Array, start: number, end: number): Uint8Array {
  const buffer = Buffer.allocUnsafeSlow(end - start);
  buffer.set(bytes.subarray(start, end));
  return buffer;
}

class HTTPParser extends Connection implements Consumer {
  [callback: number]: Callback | null;
  #number = -1;
  #forRequests = false;
  #leniency = 0;
  #context: unknown;
  #handle: StreamHandle | undefined;
  #inMessage = false;
  #keepAlive = true;
  #upgrade = false;
  #complete = false;
  #fault: string[] | undefined;
  // The bytes that it is working through.
  #bytes: Uint8Array = nothing;
  #at = 0;
  #end = 0;

  initialize(
    type: number,
    resource: Exports,
    limit = 0,
    leniency = 0,
    list?: ConnectionsList,
  ): void {
    this.close();
    this.#forRequests = type === requests;
    this.#number = native.openHttpParser(this.#forRequests, limit || largestHead, leniency);
    this.#leniency = leniency;
    this.#context = getContext();
    this.#inMessage = this.#upgrade = this.#complete = false;
    this.#keepAlive = true;
    this.#fault = undefined;
    this.#end = 0;
    this.join(list);
    if (settings.observed && !this.#forRequests)
      this.#use(resource.req?.socket?._handle, Use.responses);
  }

  close(): void {
    if (this.#number >= 0) native.closeHttpParser(this.#number);
    this.#number = -1;
  }

  /** It goes back to the library's pool, perhaps from inside one of its own callbacks. */
  free(): void {
    this.close();
    this.unconsume();
    this.#context = undefined;
  }

  // The library pauses the socket as well, so nothing comes meanwhile.
  pause(): void {}
  resume(): void {}

  consume(handle: StreamHandle): void {
    handle.consumer = this;
    this.#use(handle, Use.requests);
  }

  unconsume(): void {
    if (!this.#handle) return;
    native.setStreamUse(this.#handle.id, Use.bytes);
    this.#handle.consumer = undefined;
    this.#handle = undefined;
  }

  getCurrentBuffer(): Uint8Array {
    return copy(this.#bytes, 0, this.#end);
  }

  /** Gives how many bytes it took, or an error. */
  execute(bytes: Uint8Array): number | Error {
    const outer = getContext();
    this.#load(bytes, bytes.byteLength);
    try {
      setContext(this.#context);
      return this.#run(false) as number | Error;
    } finally {
      this.#load(nothing, 0);
      setContext(outer);
    }
  }

  take(bytes: Uint8Array, size: number): boolean {
    this.#load(bytes, size);
    return this.goOn();
  }

  // Node drains its queues after each piece of a request's body, but not after the head.
  goOn(): boolean {
    setContext(this.#context);
    const result = this.#run(true);
    if (result === undefined) return true;
    setContext(this.#context);
    this[On.execute]?.(result);
    this.#load(nothing, 0);
    return false;
  }

  finish(): Error | undefined {
    if (!this.#inMessage || this.#fault || this.#number < 0) return undefined;
    if (!native.httpEndsWithStream(this.#number))
      return this.#error(['HPE_INVALID_EOF_STATE', 'Invalid EOF state']);
    native.restartHttpParser(this.#number);
    this.#endMessage();
    return undefined;
  }

  #use(handle: unknown, use: number): void {
    if (!(handle instanceof StreamHandle)) return;
    this.#handle = handle;
    native.setStreamUse(handle.id, use);
  }

  #load(bytes: Uint8Array, end: number): void {
    this.#bytes = bytes;
    this.#at = 0;
    this.#end = end;
  }

  #run(stopsAfterBody: boolean): number | Error | undefined {
    for (;;) {
      if (this.#complete) {
        this.#endMessage();
        if (this.#upgrade) return this.#at;
      }
      if (this.#fault) return this.#error(this.#fault);
      if (this.#number < 0 || !(this.#inMessage || this.#beginMessage())) {
        if (this.#fault) continue;
        return this.#at;
      }
      const texts = native.parseHttp(this.#number, report, this.#bytes, this.#at, this.#end);
      const found = report[Report.found];
      this.#at += report[Report.used];
      if (found === Found.nothing) return this.#at;
      this.#complete = found !== Found.fault && report[Report.complete] === 1;
      if (found === Found.fault) this.#fault = texts;
      else if (found === Found.head) this.#takeHead(texts);
      else if (found === Found.end && texts.length > 0) this[On.headers]?.(texts, '');
      if (found !== Found.body) continue;
      this[On.body]?.(copy(this.#bytes, this.#at - report[Report.bodySize], this.#at));
      if (stopsAfterBody) return undefined;
    }
  }

  #beginMessage(): boolean {
    const bytes = this.#bytes;
    while (this.#at < this.#end && (bytes[this.#at] === 13 || bytes[this.#at] === 10)) this.#at++;
    if (this.#at >= this.#end) return false;
    if (!this.#keepAlive && this.#leniency !== Leniency.head) {
      this.#fault = ['HPE_CLOSED_CONNECTION', 'Data after `Connection: close`'];
      return false;
    }
    this.#inMessage = true;
    this.activate();
    return true;
  }

  #takeHead(headers: string[]): void {
    const text = headers.pop();
    const number = report[Report.methodOrStatus];
    const major = Math.floor(report[Report.version] / 10);
    const minor = report[Report.version] % 10;
    const upgrade = report[Report.upgrade] === 1;
    const keepAlive = report[Report.keepAlive] === 1;
    coldStart(this.#forRequests ? 'request' : 'response', 2);
    this.hasHead = true;
    this.#keepAlive = keepAlive;
    const [method, url, status, reason] = this.#forRequests
      ? [number, text]
      : [undefined, undefined, number, text];
    const tell = this[On.headersComplete];
    const answer = tell?.call(
      this,
      major,
      minor,
      headers,
      method,
      url,
      status,
      reason,
      upgrade,
      keepAlive,
    );
    this.#upgrade = upgrade || answer === Answer.upgrade || status === 101;
    if (method === connect || answer === Answer.noBody || answer === Answer.upgrade) {
      if (this.#number >= 0) native.restartHttpParser(this.#number);
      this.#complete = true;
    }
  }

  #endMessage(): void {
    this.#inMessage = this.#complete = false;
    this.deactivate();
    this[On.messageComplete]?.();
  }

  #error([code, reason]: string[]): Error {
    return Object.assign(new Error('Parse Error'), { bytesParsed: this.#at, code, reason });
  }
}

export function httpParserBinding(): object {
  const methods = native.httpMethods();
  connect = methods.indexOf('CONNECT');
  Buffer = library('buffer').Buffer;
  Object.assign(HTTPParser, {
    REQUEST: requests,
    RESPONSE: 2,
    kOnMessageBegin: 0,
    kOnHeaders: On.headers,
    kOnHeadersComplete: On.headersComplete,
    kOnBody: On.body,
    kOnMessageComplete: On.messageComplete,
    kOnExecute: On.execute,
    kOnTimeout: 6,
    kLenientNone: Leniency.none,
    kLenientAll: Leniency.head,
    kLenientHeaderValueRelaxed: Leniency.values,
  });
  return { HTTPParser, ConnectionsList, methods: [...methods], allMethods: methods };
}
