import { library, path } from '../library/index.ts';
import { fileUrl } from '../library/url-binding.ts';

export { fileUrl };

export interface FileLocation {
  path: string;
  /** The query and fragment, which make another module of the same file. */
  suffix: string;
}

export const isRelative = (specifier: string): boolean => /^(\.{0,2}\/|\.{1,2}$)/.test(specifier);
export const hasScheme = (specifier: string): boolean => /^[a-z][a-z0-9+.-]*:/i.test(specifier);

function split(text: string): FileLocation {
  const end = text.search(/[?#]|$/);
  const escaped = text.slice(0, end);
  return {
    path: escaped.includes('%') ? library('querystring').unescape(escaped) : escaped,
    suffix: text.slice(end),
  };
}

export function locateUrl(url: string): FileLocation {
  return split(url.replace(/^file:(\/\/(localhost)?)?/i, ''));
}

/** Resolves a relative specifier or a `file:` URL against the URL of a file. */
export function locate(specifier: string, base: string): FileLocation {
  if (hasScheme(specifier)) return locateUrl(specifier);
  const { path: relative, suffix } = split(specifier);
  const folder = locateUrl(base).path.replace(/[^/]*$/, '');
  return { path: path.normalize(relative[0] === '/' ? relative : folder + relative), suffix };
}

/** The type and the text of a `data:` URL, or undefined if it is malformed. */
export function readDataUrl(url: string): { type: string; text: string } | undefined {
  const data = library('internal/data_url').dataURLProcessor(
    new (library('internal/url').URL)(url),
  );
  if (data === 'failure') return undefined;
  return { type: data.mimeType.essence, text: library('buffer').Buffer.from(data.body).toString() };
}
