// Checks that includes point one way, and that the program takes nothing but V8 from libnode.
//
//     node tools/check-layers.mts PROGRAM
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';

// What each folder may include besides itself and the public headers.
const allowed: Record<string, string[]> = {
  'include/glassloop': [],
  'src/loop': [],
  'src/world': [],
  'src/engine': ['v8', 'world'],
  'src/agents': ['v8', 'world', 'engine'],
  'src/hosts': ['v8', 'world', 'engine', 'agents'],
  'src/explore': ['world', 'engine', 'hosts'],
  'src/trace': ['v8', 'world', 'engine', 'hosts'],
  'src/cli': ['v8', 'world', 'engine', 'hosts', 'explore', 'trace'],
};

const problems: string[] = [];

for (const file of fs.globSync('{include,src}/**/*.{cpp,hpp}')) {
  const layer = file.split('/').slice(0, 2).join('/');
  for (const [, header] of fs
    .readFileSync(file, 'utf8')
    .matchAll(/^#include ("\w+(?=\/)|<(?:v8|node|uv\b))/gm)) {
    const target = header.slice(1);
    if (target !== 'glassloop' && `src/${target}` !== layer && !allowed[layer]?.includes(target)) {
      problems.push(`${file} may not include ${target}`);
    }
  }
}

// The toolchain's own, since the machine may have none.
const [nm] = fs.globSync('.env/build/bin/*-gnu-nm');
const symbols = execFileSync(nm, ['--dynamic', '--undefined-only', '--demangle', process.argv[2]], {
  encoding: 'utf8',
});
if (!symbols.includes('v8::Isolate'))
  problems.push('nm shows no V8 symbol, so it cannot be trusted');
for (const [symbol] of symbols.matchAll(/\b(node::|napi_|node_api_|uv_).*/g)) {
  problems.push(`the program imports ${symbol}`);
}

for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
