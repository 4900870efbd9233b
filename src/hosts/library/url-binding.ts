// The native half of Node's URL, on the whatwg-url package. The library keeps a URL as its text
// and the offsets of its parts.
import { isNode } from '../native.ts';
import { afterLoading, type Exports, lacking, library, provide } from './loader.ts';
import { changePlain, type PlainUrl, readPlain, resolvePlain, tidy } from './plain-urls.ts';

interface UrlRecord {
  scheme: string;
  username: string;
  password: string;
  host: unknown;
  port: number | null;
  query: string | null;
  fragment: string | null;
}

const omitted = 2 ** 32 - 1;
const schemeTypes = ['http', '', 'https', 'ws', 'ftp', 'wss', 'file'];
const setters = [
  'protocol',
  'host',
  'hostname',
  'port',
  'username',
  'password',
  'pathname',
  'search',
  'hash',
];
const urlComponents: number[] = [];

const whatwg = (): Exports => library('whatwg-url');

/** Needs no URL parser, so that loading a module does not load one. */
export function fileUrl(path: string): string {
  const percent = (mark: string): string => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return `file://${encodeURI(path.toWellFormed()).replace(/[?#~]/g, percent)}`;
}

function parseRecord(input: string, base?: string): UrlRecord | null {
  const baseURL = base === undefined ? undefined : whatwg().parseURL(base.toWellFormed());
  return baseURL === null ? null : whatwg().parseURL(input.toWellFormed(), { baseURL });
}

function publish(url: UrlRecord): string {
  const href: string = whatwg().serializeURL(url);
  const hashStart = href.length - (url.fragment === null ? 0 : url.fragment.length + 1);
  const searchStart = hashStart - (url.query === null ? 0 : url.query.length + 1);
  const pathStart = searchStart - whatwg().serializePath(url).length;
  const protocolEnd = url.scheme.length + 1;
  const usernameEnd = url.host === null ? protocolEnd : protocolEnd + 2 + url.username.length;
  const hostStart = usernameEnd + (url.password ? url.password.length + 1 : 0);
  const hostEnd =
    url.host === null ? hostStart : pathStart - (url.port === null ? 0 : `:${url.port}`.length);
  const special = schemeTypes.indexOf(url.scheme);
  Object.assign(urlComponents, [
    protocolEnd,
    usernameEnd,
    hostStart,
    hostEnd,
    url.port ?? omitted,
    pathStart,
    url.query === null ? omitted : searchStart,
    url.fragment === null ? omitted : hashStart,
    special < 0 ? 1 : special,
  ]);
  return href;
}

function publishPlain(url: PlainUrl): string {
  const hostStart = url.scheme.length + '://'.length;
  const pathStart = url.origin.length;
  const searchStart = pathStart + url.pathname.length;
  urlComponents[0] = url.scheme.length + 1;
  urlComponents[1] = urlComponents[2] = hostStart;
  urlComponents[3] = hostStart + url.host.length;
  urlComponents[4] = url.port ? Number(url.port) : omitted;
  urlComponents[5] = pathStart;
  urlComponents[6] = url.search ? searchStart : omitted;
  urlComponents[7] = url.hash ? searchStart + url.search.length : omitted;
  urlComponents[8] = schemeTypes.indexOf(url.scheme);
  return url.href;
}

const plainly = (input: string, base: string | undefined): PlainUrl | undefined =>
  (base === undefined ? readPlain(input) : resolvePlain(input, base)) ?? tidy(input, base);

function parse(input: string, base: string | undefined, mustParse: boolean): string | undefined {
  const plain = plainly(input, base);
  if (plain) return publishPlain(plain);
  const url = parseRecord(input, base);
  if (url) return publish(url);
  if (!mustParse) return undefined;
  throw Object.assign(
    new TypeError(isNode ? 'Invalid URL' : "Failed to construct 'URL': Invalid URL"),
    { code: 'ERR_INVALID_URL', input },
    base === undefined ? {} : { base },
  );
}

function update(href: string, action: number, value: string): string | undefined {
  if (action >= setters.length) return parse(value, undefined, false);
  const plain = changePlain(href, setters[action], value);
  if (plain) return publishPlain(plain);
  const url = new (whatwg().URL)(href);
  url[setters[action]] = value;
  return parse(url.href, undefined, false);
}

function domainToASCII(domain: string): string {
  const url = parseRecord(`ws://${domain}`);
  return url ? whatwg().serializeHost(url.host) : '';
}

const domainToUnicode = (domain: string): string => whatwg().toUnicode(domainToASCII(domain));

function format(
  href: string,
  fragment: boolean,
  unicode: boolean,
  search: boolean,
  auth: boolean,
): string {
  const url = parseRecord(href) as UrlRecord;
  if (!search) url.query = null;
  if (!auth) url.username = url.password = '';
  if (unicode && typeof url.host === 'string') url.host = whatwg().toUnicode(url.host);
  return whatwg().serializeURL(url, !fragment);
}

if (isNode) afterLoading('internal/url', (exports) => exports.installObjectURLMethods());

provide('binding:url_pattern', () => ({ URLPattern: lacking('URLPattern') }));

provide('binding:url', () => ({
  urlComponents,
  parse,
  update,
  format,
  domainToASCII,
  domainToUnicode,
  canParse: (input: string, base?: string) => !!(plainly(input, base) ?? parseRecord(input, base)),
  pathToFileURL(path: string, windows: boolean, host = ''): string | undefined {
    const slashed = windows ? path.replaceAll('\\', '/').replace(/^(?!\/)/, '/') : path;
    return parse(
      fileUrl(slashed).replace('file://', () => `file://${host}`),
      undefined,
      true,
    );
  },
}));
