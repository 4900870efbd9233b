// From a folder to its lessons. docs/viewer.md says how a teacher lays one out.
import type { Host } from './reel.ts';
import type { Click, Project } from './start.ts';
import { baseName } from './words.ts';

type Files = Record<string, string>;
type Description = Omit<Project, 'files' | 'lesson'>;

const folderOf = (file: string): string => file.slice(0, file.indexOf('/') + 1);

const paragraphs = (text: string): string[] =>
  text
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.replace(/\s+/g, ' ').trim())
    .filter(Boolean);

/** The file, host and clicks of a line such as `glassloop explain --host browser order.js`. */
function readCommand(
  line: string,
  files: Files,
): Omit<Description, 'title' | 'account'> | undefined {
  const words = Array.from(
    line.matchAll(/'([^']*)'|"([^"]*)"|[^\s=]+/g),
    (word) => word[1] ?? word[2] ?? word[0],
  );
  const after = (option: string): string[] =>
    words.filter((_, index) => words[index - 1] === option);
  // The command may be meant for a folder further up.
  const [entry] = Object.keys(files)
    .filter((file) => words.some((word) => `/${word}`.endsWith(`/${file}`)))
    .sort((a, b) => b.length - a.length);
  const clicks = after('--click').flatMap((text): Click[] => {
    const parts = /^(.+)@(\d+)$/.exec(text);
    return parts ? [{ selector: parts[1], at: +parts[2] }] : [];
  });
  const host = after('--host').find((name): name is Host => name === 'node' || name === 'browser');
  // A file that is not there is still a lesson, which says so when it is opened.
  const missing = words.find((word) => /\.([cm]?[jt]s|html?)$/.test(word));
  return (entry ?? missing) ? { entry: entry ?? missing, host, clicks } : undefined;
}

/** The sections of the folder's README that have a command in them. */
function described(readme: string, files: Files): Description[] {
  const found: Description[] = [];
  let group: string | undefined;
  for (const section of readme.split(/^(?=#+\s)/m)) {
    const [, title = '', body = ''] = /^#+\s(.*)([\s\S]*)/.exec(section) ?? [];
    const command = /^.*\bglassloop\s(?:run|explain|view|explore)\s(.*)/m.exec(body);
    const lesson = command && readCommand(command[1], files);
    if (lesson) {
      const account = paragraphs(body.slice(0, command.index).replace(/^```.*/gm, ''));
      found.push({ ...lesson, title: title.replaceAll('`', '').trim(), account, group });
    } else if (/^##\s/.test(section)) {
      group = title;
    }
  }
  return found;
}

/** Without a README: each file at the top, and each folder's page or main script. */
function guessed(files: Files): Description[] {
  const likeliest = (file: string): number =>
    [/\.html?$/, /\/(index|main|page)\.\w+$/, /./].findIndex((pattern) => pattern.test(file));
  const names = Object.keys(files).sort(new Intl.Collator('en', { numeric: true }).compare);
  const entries = new Map<string, string>();
  for (const file of names) {
    const [key, known] = [folderOf(file) || file, entries.get(folderOf(file))];
    if (!known || likeliest(file) < likeliest(known)) entries.set(key, file);
  }
  return Array.from(entries, ([key, entry]) => {
    const comment =
      /^(?:#!.*\n|<!doctype.*\n)?\s*((?:\/\/.*\n)+|\/\*[\s\S]*?\*\/|<!--[\s\S]*?-->)/i.exec(
        files[entry],
      );
    const words = comment?.[1].replace(/^[ \t]*(\/\/|\/\*+|\*(?!\/)|<!--)|\*\/|-->/gm, '') ?? '';
    return { entry, title: key.replace(/\/$|\.\w+$/, ''), account: paragraphs(words), clicks: [] };
  });
}

export function lessonsIn(folder: Files): Project[] {
  const files = Object.fromEntries(
    Object.entries(folder).filter(([name]) => baseName(name) !== 'README.md'),
  );
  const listed = described(folder['README.md'] ?? '', files);
  return (listed.length > 0 ? listed : guessed(files)).map((lesson) => {
    const { entry } = lesson;
    const own = Object.keys(files).filter(
      (name) => name !== entry && folderOf(entry) && folderOf(name) === folderOf(entry),
    );
    return {
      ...lesson,
      files: Object.fromEntries(
        [entry, ...own].filter((name) => name in files).map((name) => [name, files[name]]),
      ),
      lesson: true,
    };
  });
}
