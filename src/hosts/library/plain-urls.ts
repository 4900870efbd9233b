// Most URLs are written just as the parser would write them. Seeing that is twenty times quicker
// than parsing, and most other web addresses need only a little tidying. A script that has no
// stranger ones never loads the parser.

const label = '(?!xn--)[a-z0-9_-]+';
// A host whose last label could be a number is an address, which has other spellings.
const name = `(?:${label}\\.)*(?=[a-z])${label}`;
const octet = '(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const safe = '\\w.~!$&()*+,;=:@/%-';
const tidyHost = `${name}|(?:${octet}\\.){3}${octet}`;
const plain = new RegExp(
  `^((https?|wss?)://(${tidyHost})(?::([1-9]\\d{0,4}))?|file://(?=/))` +
    `(/['${safe}]*)?(\\?[?[\\]{}|^${safe}]*)?(#[?'${safe}]*)?$`,
);
const dotSegment = /\/(?:\.|%2e){1,2}(?:\/|$)/i;
const longest = 4096;

export interface PlainUrl {
  href: string;
  /** All that comes before the path. */
  origin: string;
  scheme: string;
  host: string;
  port: string | undefined;
  pathname: string;
  search: string;
  hash: string;
}

const usualPort = (scheme: string): string => (scheme === 'http' || scheme === 'ws' ? '80' : '443');

/** Gives nothing for text that needs the parser, whether or not it is a URL. */
export function readPlain(text: string): PlainUrl | undefined {
  const parts = text.length <= longest && plain.exec(text);
  if (!parts) return undefined;
  const { 1: origin, 2: scheme = 'file', 3: host = '', 4: port } = parts;
  const { 5: pathname = '/', 6: search = '', 7: hash = '' } = parts;
  if (port !== undefined && (port === usualPort(scheme) || Number(port) > 65535)) return undefined;
  if (dotSegment.test(pathname)) return undefined;
  const href = parts[5] ? text : `${origin}/${search}${hash}`;
  return { href, origin, scheme, host, port, pathname, search, hash };
}

const folderOf = ({ pathname }: PlainUrl): string =>
  pathname.slice(0, pathname.lastIndexOf('/') + 1);

const lastBase = { text: '', url: undefined as PlainUrl | undefined };

/** The same with a base, against which only a path is resolved. */
export function resolvePlain(text: string, base: string): PlainUrl | undefined {
  if (base !== lastBase.text) Object.assign(lastBase, { text: base, url: readPlain(base) });
  const from = lastBase.url;
  if (!from) return undefined;
  // A file's path may start with a drive letter, which has rules of its own.
  const mayHaveDrive = from.pathname.includes(':');
  if (text[0] === '/' && text[1] !== '/' && !mayHaveDrive) return readPlain(from.origin + text);
  if (/^[^/?#]*:/.test(text)) return readPlain(text);
  if (!/^[^/?#]/.test(text) || mayHaveDrive) return undefined;
  return readPlain(from.origin + folderOf(from) + text.replace(/^\.\//, ''));
}

/** With one of the last three parts replaced, if the value needs no change to be that part. */
export function changePlain(href: string, part: string, value: string): PlainUrl | undefined {
  const mark = part === 'search' ? '?' : part === 'hash' ? '#' : part === 'pathname' && '/';
  const from = mark && readPlain(href);
  if (!from) return undefined;
  const marked = value[0] === mark || (value === '' && mark !== '/') ? value : mark + value;
  const { origin, pathname, search, hash } = Object.assign(from, { [part]: marked });
  const changed = readPlain(origin + pathname + search + hash);
  return changed?.[part as keyof PlainUrl] === marked ? changed : undefined;
}

const isTidyHost = new RegExp(`^(?:${tidyHost})$`);
const webAddress =
  /^(?:(https?|wss?):[/\\]{2}([\w.-]+)(?::(\d{0,5}))?(?![^/\\?#]))?([^?#]*)(\?[^#]*)?(#.*)?$/is;
const needsTrimming = /[\t\n\r]|^[^!-\uffff]|[^!-\uffff]$/;
const namesSchemeOrHost = /^[^/\\]*:|^[/\\]{2}/;
// https://url.spec.whatwg.org/#percent-encoded-bytes
const unsafe = {
  path: /[^!$-;=@-\]_a-z|~]/,
  search: /[^!$-&(-;=?-~]/,
  hash: /[^!#-;=?-_a-~]/,
};
const escapes = Array.from(
  { length: 128 },
  (_, code) => `%${code.toString(16).toUpperCase().padStart(2, '0')}`,
);
const encodeComponent = encodeURIComponent;

function encoder(set: RegExp): (text: string) => string {
  const changed = escapes.map((_, code) => set.test(String.fromCharCode(code)));
  return (text) => {
    let done = '';
    let from = 0;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code < 128 && !changed[code]) continue;
      done += text.slice(from, at);
      from = at + 1;
      if (code >= 128) while (from < text.length && text.charCodeAt(from) >= 128) from++;
      done += code < 128 ? escapes[code] : encodeComponent(text.slice(at, from).toWellFormed());
      at = from - 1;
    }
    return done + text.slice(from);
  };
}

const encodePath = encoder(unsafe.path);
const encodeSearch = encoder(unsafe.search);
const encodeHash = encoder(unsafe.hash);

/** How many dots the segment is, however they are spelt; zero if it is anything else. */
function dotsIn(segment: string): number {
  if (segment === '.' || segment === '..') return segment.length;
  if (segment.length > 6 || !/^(?:\.|%2e){1,2}$/i.test(segment)) return 0;
  return segment.length > 3 ? 2 : 1;
}

function withoutDots(path: string): string {
  const kept: string[] = [];
  for (let from = 1, to = 0; to < path.length; from = to + 1) {
    to = path.indexOf('/', from);
    if (to < 0) to = path.length;
    const segment = path.slice(from, to);
    const dots = dotsIn(segment);
    if (dots === 2) kept.pop();
    if (dots === 0) kept.push(segment);
    else if (to === path.length) kept.push('');
  }
  return `/${kept.join('/')}`;
}

function readOrigin(givenScheme: string, givenHost: string, digits = ''): PlainUrl | undefined {
  const scheme = givenScheme.toLowerCase();
  const host = givenHost.toLowerCase();
  if (!isTidyHost.test(host) || Number(digits) > 65535) return undefined;
  const number = `${Number(digits)}`;
  const port = digits === '' || number === usualPort(scheme) ? undefined : number;
  const origin = port ? `${scheme}://${host}:${port}` : `${scheme}://${host}`;
  return { href: '', origin, scheme, host, port, pathname: '/', search: '', hash: '' };
}

/** For a web address with an ASCII host and no credentials, however the rest is written. */
export function tidy(text: string, base?: string): PlainUrl | undefined {
  const parts = !needsTrimming.test(text) && webAddress.exec(text);
  if (!parts) return undefined;
  const { 1: givenScheme, 4: givenPath, 5: givenSearch, 6: givenHash = '' } = parts;
  let from = base === undefined ? undefined : (readPlain(base) ?? tidy(base));
  if (base !== undefined && !from) return undefined;
  if (givenScheme) from = readOrigin(givenScheme, parts[2], parts[3]);
  else if (from?.scheme === 'file' || namesSchemeOrHost.test(givenPath)) return undefined;
  if (!from) return undefined;

  let path = givenPath.includes('\\') ? givenPath.replaceAll('\\', '/') : givenPath;
  if (path === '') path = from.pathname;
  else if (path[0] !== '/') path = folderOf(from) + path;
  from.pathname = encodePath(dotSegment.test(path) ? withoutDots(path) : path);
  if (givenPath !== '' || givenSearch) from.search = encodeSearch(givenSearch ?? '');
  from.hash = encodeHash(givenHash);
  from.href = from.origin + from.pathname + from.search + from.hash;
  return from;
}
