// A build step: writes the viewer as one page that needs no other file, the planner of exports, and
// the lessons.
//
//     node tools/bundle-viewer.mts FOLDER
import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { rolldown } from 'rolldown';

const [folder] = process.argv.slice(2);
const read = (file: string): string => fs.readFileSync(file, 'utf8');

const packages = new Set<string>();

async function bundle(input: string, name?: string): Promise<string> {
  await using build = await rolldown({
    input,
    platform: 'browser',
    tsconfig: 'viewer/tsconfig.json',
    onLog(_level, log) {
      throw new Error(log.message);
    },
  });
  const [chunk] = (await build.generate({ format: 'iife', name, minify: true })).output;
  for (const id of chunk.moduleIds) notePackage(id);
  return chunk.code;
}

function notePackage(file: string): void {
  const found = /node_modules\/(@[^/]+\/)?[^/]+/.exec(file);
  if (found) packages.add(found[0]);
}

function styles(): string {
  const embed = (_: string, file: string): string => {
    notePackage(file);
    return `url("data:font/woff2;base64,${fs.readFileSync(file, 'base64')}")`;
  };
  return read('viewer/styles/index.css')
    .replace(/@import "(.+?)";/g, (_, file) => read(path.join('viewer/styles', file)))
    .replace(/url\("\.\.\/\.\.\/(.+?\.woff2)"\)/g, embed);
}

// A page is passed round on its own, so it carries the licences of what is in it.
function licences(): string {
  const owners = Map.groupBy([...packages].sort(), (name) => read(`${name}/LICENSE`).trim());
  return [...owners]
    .map(([text, names]) => `${names.join(', ').replaceAll('node_modules/', '')}\n\n${text}`)
    .join('\n\n\n')
    .replace(/-{2,}/g, '');
}

// The HTML parser would take these for the end of the script, or the start of a comment.
const script = (await bundle('viewer/main.tsx')).replace(/<(?=\/script|!--)/gi, '\\x3c');
const parts: Record<string, string> = {
  HASH: hash('sha256', script, 'base64'),
  STYLES: `<style>${styles()}</style>`,
  SCRIPT: `<script type="module">${script}</script>`,
  LICENCES: `<!--\n${licences()}\n-->`,
};
const page = read('viewer/page.html').replace(
  /<!-- ([A-Z]+) -->|%([A-Z]+)%/g,
  (_, element, word) => parts[element ?? word],
);

const lessons = fs
  .globSync('**/*.*', { cwd: 'examples' })
  .filter((file) => /\.(html|md|[cm]?js)$/.test(file))
  .sort()
  .map((file) => [file, read(path.join('examples', file))]);

fs.mkdirSync(folder, { recursive: true });
fs.writeFileSync(path.join(folder, 'page.html'), page);
fs.writeFileSync(path.join(folder, 'planner.js'), await bundle('viewer/planner.ts', 'planner'));
fs.writeFileSync(path.join(folder, 'lessons.json'), JSON.stringify(Object.fromEntries(lessons)));
