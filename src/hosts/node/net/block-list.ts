// The native half of net.BlockList and net.SocketAddress. Every address is held as a number in
// IPv6's range, with IPv4 mapped into it.
import { library } from '../../library/index.ts';

/** `text` is a valid address. */
export function ipv6Bytes(text: string): Uint8Array {
  const bytesOf = (groups: string): number[] =>
    groups.split(':').flatMap((group) => {
      if (group.includes('.')) return group.split('.').map(Number);
      const value = Number.parseInt(group, 16);
      return group === '' ? [] : [value >> 8, value & 255];
    });
  const [front, back = []] = text.split('%')[0].split('::').map(bytesOf);
  const bytes = new Uint8Array(16);
  bytes.set(front);
  bytes.set(back, bytes.length - back.length);
  return bytes;
}

const isValid = (text: string, family: number): boolean =>
  library('internal/net').isIP(text) === family;

const numberOf = (text: string, family: number): bigint =>
  BigInt(`0x${ipv6Bytes(family === 4 ? `::ffff:${text}` : text).toHex()}`);

function usualSpelling(text: string): string {
  const bytes = ipv6Bytes(text);
  if (numberOf(text, 6) >> 32n === 0xffffn) return `::ffff:${bytes.subarray(12).join('.')}`;
  return new (library('internal/url').URL)(`http://[${text.split('%')[0]}]`).hostname.slice(1, -1);
}

class SocketAddress {
  readonly address: string;
  readonly port: number;
  readonly family: number;
  readonly value: bigint;
  readonly #flowLabel: number;

  constructor(text: string, port: number, family: number, flowLabel: number) {
    if (!isValid(text, family))
      throw Object.assign(new Error('Invalid socket address'), { code: 'ERR_INVALID_ADDRESS' });
    this.address = family === 4 ? text : usualSpelling(text);
    this.port = port;
    this.family = family;
    this.value = numberOf(text, family);
    this.#flowLabel = family === 4 ? 0 : flowLabel & 0xfffff;
  }

  detail(into: object): object {
    return Object.assign(into, this);
  }

  flowlabel(): number {
    return this.#flowLabel;
  }

  toString(): string {
    return `IPv${this.family} ${this.address}`;
  }
}

class BlockList {
  readonly #addresses = new Map<bigint, string>();
  // Each by its description.
  readonly #subnets = new Map<string, [first: bigint, last: bigint]>();
  readonly #ranges = new Map<string, [first: bigint, last: bigint]>();

  addAddress(address: SocketAddress): void {
    this.#addresses.set(address.value, `Address: ${address}`);
  }

  addAddresses(addresses: SocketAddress[]): void {
    for (const address of addresses) this.addAddress(address);
  }

  addRange(first: SocketAddress, last: SocketAddress): boolean {
    if (first.value > last.value) return false;
    this.#ranges.set(`Range: ${first}-${last.address}`, [first.value, last.value]);
    return true;
  }

  addSubnet(network: SocketAddress, prefix: number): void {
    const hosts = (1n << BigInt((network.family === 4 ? 32 : 128) - prefix)) - 1n;
    this.#subnets.set(`Subnet: ${network}/${prefix}`, [
      network.value & ~hosts,
      network.value | hosts,
    ]);
  }

  removeAddress(address: SocketAddress): void {
    this.#addresses.delete(address.value);
  }

  removeRange(first: SocketAddress, last: SocketAddress): void {
    this.#ranges.delete(`Range: ${first}-${last.address}`);
  }

  removeSubnet(network: SocketAddress, prefix: number): void {
    this.#subnets.delete(`Subnet: ${network}/${prefix}`);
  }

  check({ value }: { value: bigint }): boolean {
    const within = ([first, last]: bigint[]): boolean => first <= value && value <= last;
    return (
      this.#addresses.has(value) ||
      this.#subnets.values().some(within) ||
      this.#ranges.values().some(within)
    );
  }

  checkString(text: string, family: number): boolean {
    return isValid(text, family) && this.check({ value: numberOf(text, family) });
  }

  clear(): void {
    for (const rules of [this.#addresses, this.#subnets, this.#ranges]) rules.clear();
  }

  getRules(): string[] {
    return [...this.#ranges.keys(), ...this.#subnets.keys(), ...this.#addresses.values()].reverse();
  }

  getSize(): number {
    return this.#addresses.size + this.#subnets.size + this.#ranges.size;
  }
}

export const blockListBinding: object = { BlockList, SocketAddress, AF_INET: 4, AF_INET6: 6 };
