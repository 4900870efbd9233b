// The entry of a separate bundle, which is compiled only when a script first parses a URL.
import tr46 from 'tr46';

export { URL } from 'whatwg-url';
export {
  parseURL,
  serializeHost,
  serializePath,
  serializeURL,
} from 'whatwg-url/lib/url-state-machine.js';

export const toASCII = (domain: string): string | null => tr46.toASCII(domain);
export const toUnicode = (domain: string): string => tr46.toUnicode(domain).domain;
