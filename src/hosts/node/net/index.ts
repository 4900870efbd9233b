// `net`, `http` and `dns` are Node's own, and hold no scheduling. This is what lies under them.
import { type Exports, lacking, library, provide, unsupported } from '../../library/index.ts';
import { options } from '../../library/stand-ins.ts';
import { native } from '../../native.ts';
import { MessageEvent } from '../../web/event.ts';
import { announce, listeners } from '../../web/performance.ts';
import { ownerSymbol } from '../async-hooks.ts';
import { blockListBinding } from './block-list.ts';
import { serverTimers } from './connections.ts';
import { dnsBinding } from './dns-binding.ts';
import './fetch.ts';
import { httpParserBinding, largestHead } from './http-parser.ts';
import { Pipe, pipeConstants, TCP, tcpConstants } from './socket-handles.ts';
import { Request, StreamField, streamState } from './stream-handle.ts';

Object.assign(options, {
  '--network-family-autoselection': true,
  '--network-family-autoselection-attempt-timeout': 500,
  '--max-http-header-size': largestHead,
});

provide('binding:stream_wrap', () => ({
  ...StreamField,
  streamBaseState: streamState,
  ShutdownWrap: Request,
}));
provide('binding:tcp_wrap', () => ({ TCP, TCPConnectWrap: Request, constants: tcpConstants }));
provide('binding:pipe_wrap', () => ({ Pipe, PipeConnectWrap: Request, constants: pipeConstants }));
provide('binding:cares_wrap', dnsBinding);
provide('binding:http_parser', httpParserBinding);
provide('binding:symbols for internal/blocklist', () => ({ owner_symbol: ownerSymbol }));
provide('binding:fs for internal/net', () => ({}));
provide('binding:block_list', () => blockListBinding);
provide('internal/deps/undici/undici', () => ({
  MessageEvent,
  WebSocket: lacking('http.WebSocket'),
  CloseEvent: lacking('http.CloseEvent'),
  EnvHttpProxyAgent: lacking('http.setGlobalProxyFromEnv'),
}));
provide('timers for _http_server', () => serverTimers);
provide('cluster for net', () => ({ isPrimary: true }));
provide('internal/perf/observe', () => ({
  hasObserver: () => listeners.size > 0,
  startPerf(target: Exports, key: symbol, entry: object): void {
    target[key] = { ...entry, start: native.readClock() };
  },
  stopPerf(target: Exports, key: symbol, more?: { detail: object }): void {
    if (!target[key]) return;
    const { name, type, start, detail } = target[key];
    const { createPerformanceNodeEntry: make } = library('internal/perf/performance_entry');
    announce(make(name, type, start, native.readClock() - start, { ...detail, ...more?.detail }));
  },
}));

// Node's pattern for IPv6 takes milliseconds to compile, and most hosts plainly do not match it.
function addressTests(): object {
  const own = library('internal/net');
  const isIPv6 = (text: unknown): boolean => `${text}`.includes(':') && own.isIPv6(text);
  const isIP = (text: unknown): number => (own.isIPv4(text) ? 4 : Number(isIPv6(text)) * 6);
  return { ...own, isIP, isIPv6 };
}
provide('internal/net for net', addressTests);
provide('internal/net for dns', addressTests);

// Packages make an agent as they load, whether or not they will use it.
provide('https', () => {
  class Agent extends library('http').Agent {
    constructor(settings: Exports) {
      super({ defaultPort: 443, protocol: 'https:', ...settings });
    }

    createConnection(): never {
      throw unsupported('https.Agent.createConnection');
    }
  }
  return { Agent, globalAgent: new Agent({ keepAlive: true }) };
});
