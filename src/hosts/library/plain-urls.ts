// Most URLs are written just as the parser would write them. Seeing that is twenty times quicker
// than parsing, and a script that has no others never loads the parser.

const label = '(?!xn--)[a-z0-9_-]+';
// A host whose last label could be a number is an address, which has other spellings.
const name = `(?:${label}\\.)*(?=[a-z])${label}`;
const octet = '(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const safe = '\\w.~!$&()*+,;=:@/%-';
const plain = new RegExp(
  `^((https?|wss?)://(${name}|(?:${octet}\\.){3}${octet})(?::([1-9]\\d{0,4}))?|file://(?=/))` +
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

/** Gives nothing for text that needs the parser, whether or not it is a URL. */
export function readPlain(text: string): PlainUrl | undefined {
  const parts = text.length <= longest && plain.exec(text);
  if (!parts) return undefined;
  const { 1: origin, 2: scheme = 'file', 3: host = '', 4: port } = parts;
  const { 5: pathname = '/', 6: search = '', 7: hash = '' } = parts;
  const usualPort = scheme === 'http' || scheme === 'ws' ? '80' : '443';
  if (port !== undefined && (port === usualPort || Number(port) > 65535)) return undefined;
  if (dotSegment.test(pathname)) return undefined;
  const href = parts[5] ? text : `${origin}/${search}${hash}`;
  return { href, origin, scheme, host, port, pathname, search, hash };
}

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
  const folder = from.pathname.slice(0, from.pathname.lastIndexOf('/') + 1);
  return readPlain(from.origin + folder + text.replace(/^\.\//, ''));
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
