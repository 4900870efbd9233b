// A build step: writes each host's JavaScript as one file, and the library beside them.
//
//     node tools/bundle-hosts.mts FOLDER VERSION
import fs from 'node:fs';
import path from 'node:path';
import { type InputOptions, type OutputOptions, rolldown } from 'rolldown';
import { nodeFacts, packages, readConstants, readNodeModules } from './library.mts';
import { describeModules } from './module-shapes.mts';

const [folder, version] = process.argv.slice(2);

// A script may replace any global, as polyfills and fake timers do. Our code keeps the originals.
const originals = `const { ${[
  'Array ArrayBuffer BigInt Error Function JSON Map Math Number Object Promise Proxy RangeError',
  'ReferenceError Reflect RegExp Set String Symbol SyntaxError TypeError Uint8Array WeakMap WeakRef WeakSet',
]
  .join(' ')
  .replaceAll(' ', ', ')} } = globalThis;`;

async function bundle(input: InputOptions, output: OutputOptions): Promise<string> {
  await using build = await rolldown({
    cwd: path.dirname(import.meta.dirname),
    platform: 'browser',
    onLog(_level, log) {
      throw new Error(log.message);
    },
    ...input,
  });
  return (await build.generate({ strict: true, comments: false, ...output })).output[0].code;
}

const sources = readNodeModules();
sources.push(...readConstants(), ...describeModules(sources.map(([id]) => id)));
for (const [id, input] of Object.entries(packages)) {
  const code = await bundle({ input }, { format: 'cjs', minify: true });
  sources.push([id, `${originals}(() => {${code}})();`]);
}

let index = '\n';
let offset = 0;
for (const [id, source] of sources) {
  index += `${id}\t${offset}\t${Buffer.byteLength(source)}\n`;
  offset += Buffer.byteLength(source);
}
fs.mkdirSync(folder, { recursive: true });
fs.writeFileSync(path.join(folder, 'library.txt'), sources.map(([, source]) => source).join(''));

const entries = {
  node: 'node/main.ts',
  browser: 'browser/main.ts',
  worker: 'browser/worker-main.ts',
};
for (const [name, entry] of Object.entries(entries)) {
  const host = path.dirname(entry);
  const constants = { HOST_NAME: host, LIBRARY_INDEX: index, NODE_FACTS: nodeFacts(version) };
  const define = Object.fromEntries(
    Object.entries(constants).map(([key, value]) => [key, JSON.stringify(value)]),
  );
  const code = await bundle(
    { input: `src/hosts/${entry}`, transform: { define } },
    { format: 'iife', name: 'host', keepNames: true },
  );
  fs.writeFileSync(path.join(folder, `${name}.js`), `${originals}\n${code}\nreturn host.hooks;\n`);
}
