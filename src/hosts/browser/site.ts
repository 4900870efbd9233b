// The page's folder stands in for its server. Scripts see its files at `origin`; inside, they go by
// their `file:` URLs, so that errors and traces name real files.
import { library, path, unsupported } from '../library/index.ts';
import { native, settings } from '../native.ts';
import { fileUrl, hasScheme, locate, locateUrl } from '../web/file-urls.ts';
import { isFile, realPath } from '../web/files.ts';
import { origin } from './messaging.ts';

/** The folder that is served. Unless it is set, as a window does, it is `settings.directory`. */
export const site: { root?: string } = {};

/** What a fetch from a local server takes, in milliseconds. */
export const fetchTime = 2;

const root = (): string => site.root ?? settings.directory;
const asFolder = (folder: string): string => folder.replace(/\/?$/, '/');

/** The page's URL, or in a worker its script's. */
export const ownUrl = (): string => fileUrl(path.resolve(settings.name));

/** The URL as a script sees it. */
export function publicAddress(url: string): string {
  const top = fileUrl(asFolder(root()));
  return url.startsWith(top) ? `${origin}/${url.slice(top.length)}` : url;
}

export const isOnSite = (url: string): boolean => publicAddress(url) !== url;

export function parseUrl(address: string, base: string = ownUrl()): URLParts {
  return new (library('internal/url').URL)(address, publicAddress(base));
}

export type URLParts = Record<'href' | 'origin' | 'protocol' | 'username' | 'password', string>;

/** Gives a `file:` URL for an address on the site. Throws a TypeError if it is malformed. */
export function resolveAddress(address: string, base: string = ownUrl()): string {
  const from = publicAddress(base);
  let relative = address.trim();
  // The usual address needs no URL parser, which takes several milliseconds to load.
  if (hasScheme(relative) || /^($|[?#]|\/\/)|\\/.test(relative) || !from.startsWith(origin)) {
    const { href } = parseUrl(relative, base);
    if (!href.startsWith(`${origin}/`)) return href;
    relative = href.slice(origin.length);
  }
  // As on a server, `..` stops at the root.
  const found = locate(relative, `file://${from.slice(origin.length)}`);
  return fileUrl(path.join(root(), found.path)) + found.suffix;
}

/** The file at a URL, if there is one and it is inside the site even with its links followed. */
export function siteFile(url: string): string | undefined {
  if (!url.startsWith('file:')) return undefined;
  const file = locateUrl(url).path;
  const real = file.includes('\0') ? undefined : native.realPath(file);
  if (typeof real !== 'string' || !real.startsWith(asFolder(realPath(root())))) return undefined;
  return isFile(real) ? real : undefined;
}

const textTypes: Record<string, string> = {
  '.css': 'text/css',
  '.htm': 'text/html',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
};
const otherTypes: Record<string, string> = {
  '.gif': 'image/gif',
  '.jpeg': 'image/jpeg',
  '.jpg': 'image/jpeg',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.webp': 'image/webp',
};

/** A file with the content type that a server would give it. */
export function readSiteFile(url: string): { bytes: ArrayBuffer; type: string } | undefined {
  const file = siteFile(url);
  const bytes = file && native.readBytes(file);
  if (!bytes) return undefined;
  const extension = path.extname(file).toLowerCase();
  const type = otherTypes[extension] ?? `${textTypes[extension] ?? 'text/plain'}; charset=utf-8`;
  return { bytes, type };
}

export function refuseNetwork(url: string): void {
  if (!/^(file|data):/.test(url)) throw unsupported(`Loading a script from the network (${url})`);
}
