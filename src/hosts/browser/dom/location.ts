// The page's address. Only its fragment can change, since there is no other page to go to.
import { lacking, unsupported } from '../../library/index.ts';
import { native } from '../../native.ts';
import { fire } from '../../web/event-target.ts';
import { internal, refuseConstruction, shapeInterfaces, showAs } from '../../web/interfaces.ts';
import { classicScript } from '../scripts.ts';
import { ownUrl, parseUrl, publicAddress } from '../site.ts';
import { queueTask, TaskType } from '../tasks.ts';
import { eventClasses } from './ui-events.ts';

let fragment = '';

export const baseAddress = (): string => publicAddress(ownUrl()) + fragment;

export function navigate(address: string): void {
  const oldURL = baseAddress();
  const newURL = parseUrl(address).href;
  const [, code] = /^javascript:(.*)/s.exec(newURL) ?? [];
  if (code !== undefined) {
    const run = (): unknown => classicScript(decodeURIComponent(code), '[javascript:]')();
    queueTask(TaskType.event, () => native.invoke(run));
    return;
  }
  const here = parseUrl('').href;
  if (!newURL.startsWith(`${here}#`)) throw unsupported(`Leaving the page for ${newURL}`);
  fragment = newURL.slice(here.length);
  if (baseAddress() === oldURL) return;
  const event = new eventClasses.HashChangeEvent('hashchange', { oldURL, newURL });
  queueTask(TaskType.event, () => fire(globalThis, event));
}

export class Location {
  constructor(key: unknown = undefined) {
    refuseConstruction(key);
  }

  assign(address: unknown): void {
    navigate(`${address}`);
  }
  replace(address: unknown): void {
    navigate(`${address}`);
  }
  toString(): string {
    return baseAddress();
  }
}

for (const part of 'href origin protocol host hostname port pathname search hash'.split(' ')) {
  Object.defineProperty(Location.prototype, part, {
    configurable: true,
    get: () => Reflect.get(parseUrl(baseAddress()), part),
    set(value: unknown) {
      const url = parseUrl(baseAddress());
      if (part !== 'href') Reflect.set(url, part, value === '' && part === 'hash' ? '#' : value);
      navigate(part === 'href' ? `${value}` : url.href);
    },
  });
}
Object.assign(Location.prototype, { reload: lacking('location.reload') });
shapeInterfaces(Location);
showAs(Location, ['href']);

export const location: Location = new Location(internal);
