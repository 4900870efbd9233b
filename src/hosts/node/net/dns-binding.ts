// The native half of `dns`, as far as `lookup`.
import { type Exports, lacking, library, unsupported } from '../../library/index.ts';
import { native } from '../../native.ts';
import { once } from '../../web/jobs.ts';
import { ipv6Bytes } from './block-list.ts';
import { Request } from './stream-handle.ts';

function getaddrinfo(request: Request, name: string, family: number): number {
  if (name !== 'localhost') throw unsupported(`Looking up ${name}`);
  once(native.post(), () => request.complete(0, [family === 6 ? '::1' : '127.0.0.1']));
  return 0;
}

export function dnsBinding(): Exports {
  const asksServers = lacking('Asking a DNS server directly, as dns.resolve does,');
  return {
    AI_ADDRCONFIG: 32,
    AI_ALL: 16,
    AI_V4MAPPED: 8,
    DNS_ORDER_VERBATIM: 0,
    DNS_ORDER_IPV4_FIRST: 1,
    DNS_ORDER_IPV6_FIRST: 2,
    GetAddrInfoReqWrap: Request,
    GetNameInfoReqWrap: Request,
    QueryReqWrap: Request,
    // biome-ignore lint/complexity/useArrowFunction: it is called with `new`
    ChannelWrap: function () {
      return new Proxy({}, { get: () => asksServers });
    },
    getaddrinfo,
    getnameinfo: lacking('dns.lookupService'),
    convertIpv6StringToBuffer: (text: string) => library('buffer').Buffer.from(ipv6Bytes(text)),
  };
}
