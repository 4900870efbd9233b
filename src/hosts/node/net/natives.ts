import type { Slot } from '../../native.ts';

/** Zero, or a negated errno. */
export type Status = number;
export type StreamId = number;
type Address = [family: number, host: string, port: number];
type Chunk = [data: string | ArrayBufferView, isLatin1: boolean];

export interface NetNatives {
  // net_natives.cpp. streams.hpp says more of those that come after `startStreams`.
  inputIsTerminal(): boolean;
  /** `hints` are getaddrinfo's flags. The job in the slot is the pool's answer. */
  startLookup(label: string, name: string, family: number, hints: number): Slot;
  /** Gives the addresses, or libuv's name for the error. */
  finishLookup(job: Slot): string[] | string;
  /** The listener says whether it wants a drain, and then to go on with what was read. */
  startStreams(
    listener: (stream: StreamId, event: number, value: number) => boolean,
    readBuffer: Uint8Array,
  ): void;
  createStream(): StreamId;
  openInput(stream: StreamId): Status;
  bindStream(stream: StreamId, ...how: [...Address, ipv6Only: boolean, reusePort: boolean]): Status;
  listenOnStream(stream: StreamId, backlog: number): Status;
  connectStream(stream: StreamId, ...to: Address): Status;
  readStream(stream: StreamId, limit: number): Status;
  /** Puts the number of bytes in `size`. Gives 1 if the write is still going on. */
  writeStream(stream: StreamId, size: Int32Array, ...chunks: Chunk | [Chunk[number][]]): Status;
  shutDownStream(stream: StreamId): Status;
  resetStream(stream: StreamId): Status;
  closeStream(stream: StreamId): void;
  setStreamOption(stream: StreamId, setting: number, value: number): Status;
  setStreamReferenced(stream: StreamId, referenced: boolean): void;
  setStreamUse(stream: StreamId, use: number): void;
  reuseStream(stream: StreamId): void;
  unwrittenBytes(stream: StreamId): number;
  streamDescriptor(stream: StreamId): number;
  streamAddress(stream: StreamId, ofPeer: boolean): Address | Status;
  watchSignal(signal: number, wanted: boolean): Status;
  sendSignal(process: number, signal: number): Status;

  // http_natives.cpp
  httpMethods(): string[];
  openHttpParser(forRequests: boolean, largestHead: number, leniency: number): number;
  closeHttpParser(parser: number): void;
  restartHttpParser(parser: number): void;
  httpEndsWithStream(parser: number): boolean;
  /** Gives the names and values of fields, then a head's target or reason; or a code and a reason. */
  parseHttp(
    parser: number,
    report: Int32Array,
    ...bytes: [view: ArrayBufferView, start: number, end: number]
  ): string[];
}
