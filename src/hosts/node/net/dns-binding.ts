// The native half of `dns`, as far as `lookup`.
import { type Exports, lacking, library } from '../../library/index.ts';
import { native, settings } from '../../native.ts';
import { once } from '../../web/jobs.ts';
import { ipv6Bytes } from './block-list.ts';
import { explainRefusal } from './socket-handles.ts';
import { errorNumber, Request } from './stream-handle.ts';

const Order = { verbatim: 0, ipv4First: 1, ipv6First: 2 } as const;

// The library makes the error, and gives it to whichever of the two its request has.
function explainOn(request: Exports): void {
  const key = request.reject ? 'reject' : 'callback';
  const tell = request[key];
  request[key] = (error: Error): void => {
    explainRefusal(error);
    tell.call(request, error);
  };
}

function getaddrinfo(
  request: Request,
  name: string,
  family: number,
  hints: number,
  order: number,
): number {
  const isAscii = /^[\0-\x7f]*$/.test(name);
  const slot = native.startLookup(
    `lookup of ${name}`,
    isAscii ? name : library('url').domainToASCII(name),
    family,
    hints,
  );
  once(slot, () => {
    const found = native.finishLookup(slot);
    if (typeof found === 'string') {
      if (settings.simulated) explainOn(request);
      request.complete(errorNumber(found), null);
      return;
    }
    const rank = (address: string): number =>
      order === Order.verbatim ? 0 : Number(address.includes(':') === (order === Order.ipv4First));
    request.complete(
      0,
      found.sort((one, other) => rank(one) - rank(other)),
    );
  });
  return 0;
}

export function dnsBinding(): Exports {
  const asksServers = lacking('Asking a DNS server directly, as dns.resolve does,');
  return {
    AI_ADDRCONFIG: 32,
    AI_ALL: 16,
    AI_V4MAPPED: 8,
    DNS_ORDER_VERBATIM: Order.verbatim,
    DNS_ORDER_IPV4_FIRST: Order.ipv4First,
    DNS_ORDER_IPV6_FIRST: Order.ipv6First,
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
