// What goes into the library that the hosts compile on demand.
import { builtinModules } from 'node:module';
import os from 'node:os';
import util from 'node:util';
import { parseAst } from 'rolldown/parseAst';

// Modules read from the pinned Node. None of them schedules anything: timers, ticks, ports and
// event dispatch are ours, and src/hosts/library stands in for Node's C++.
const nodeModules = `
  assert assert/strict buffer events path path/posix path/win32 querystring stream stream/promises
  string_decoder url util util/types
  internal/assert internal/assert/* internal/buffer internal/cli_table internal/console/*
  internal/constants internal/data_url internal/deps/acorn/acorn/dist/acorn internal/encoding
  internal/encoding/* internal/errors internal/errors/* internal/events/* internal/fixed_queue
  internal/mime internal/per_context/primordials internal/process/warning internal/querystring
  internal/readline/callbacks internal/readline/utils internal/streams/* internal/trace_events
  internal/tty internal/url internal/util internal/util/colors internal/util/comparisons
  internal/util/debounce internal/util/debuglog internal/util/diff internal/util/inspect
  internal/util/parse_args/* internal/util/throttle internal/util/types internal/validators
  net internal/net internal/stream_base_commons dns dns/promises internal/dns/*
  http _http_* internal/http internal/freelist internal/blocklist internal/socketaddress
  constants diagnostics_channel os punycode readline readline/promises sys
  stream/consumers stream/web internal/blob internal/file internal/webidl internal/webstreams/*
  internal/readline/emitKeypressEvents internal/readline/interface internal/readline/promises
  fs fs/promises internal/fs/* internal/fs/cp/* internal/fs/read/* internal/deps/minimatch/index
  internal/repl/history internal/histogram internal/perf/event_loop_delay internal/perf/timerify
  internal/crypto/hash internal/crypto/hkdf internal/crypto/pbkdf2
  internal/crypto/random internal/crypto/scrypt zlib
  internal/modules/typescript internal/deps/amaro/dist/index
  test test/reporters internal/priority_queue internal/test_runner/assert
  internal/test_runner/harness internal/test_runner/mock/mock internal/test_runner/mock/mock_timers
  internal/test_runner/reporter/* internal/test_runner/snapshot internal/test_runner/tag_filter
  internal/test_runner/test internal/test_runner/tests_stream internal/test_runner/utils`
  .trim()
  .split(/\s+/);

/** npm packages and rarely used parts of our own, each with the entry of its bundle. */
export const packages: Record<string, string> = {
  'whatwg-url': 'src/hosts/library/whatwg-url.ts',
  parse5: 'src/hosts/browser/dom/parse5.ts',
  'css-select': 'src/hosts/browser/dom/css-select.ts',
  probes: 'src/hosts/probes/index.ts',
  'cjs-module-lexer': 'node_modules/cjs-module-lexer/lexer.js',
};

// Node makes a class for each of its 300 error codes as it starts, with `E('CODE', …)`. They would be
// a third of a fresh context, so each of those calls waits until its code is first asked for.
function withLazyErrors(source: string): string {
  const kept: string[] = [];
  const cases: string[] = [];
  for (const { start, end } of parseAst(source).body) {
    const statement = source.slice(start, end);
    const code = /^E\(\s*('\w+')/.exec(statement)?.[1];
    if (code) cases.push(`case ${code}: ${statement} return codes[code];`);
    else kept.push(statement);
  }
  if (cases.length === 0) throw new Error(`Node ${process.version} makes its errors in a new way`);
  const handler = `{ __proto__: null, get(_, code) { switch (code) { ${cases.join('\n')} } } }`;
  return `${kept.join('\n')}\nprimordials.ObjectSetPrototypeOf(codes, new Proxy({}, ${handler}));`;
}

export function readNodeModules(): [id: string, source: string][] {
  // Node has no other way to show its sources, and calls this one deprecated.
  const sources: Record<string, string> = Reflect.get(process, 'binding')('natives');
  return nodeModules.flatMap((pattern) => {
    const matches = (id: string): boolean =>
      pattern.endsWith('*')
        ? id.startsWith(pattern.slice(0, -1)) && !id.includes('/', pattern.length)
        : id === pattern;
    const ids = Object.keys(sources).filter(matches).sort();
    if (ids.length === 0) throw new Error(`Node ${process.version} has no module ${pattern}`);
    return ids.map((id): [string, string] => [
      id,
      id === 'internal/errors' ? withLazyErrors(sources[id]) : sources[id],
    ]);
  });
}

/** A module that exports some data. Unlike JSON it keeps Infinity, and gives no prototypes. */
export function dataModule(data: object): string {
  const json = JSON.stringify(data, (_, value) => (value === Infinity ? '∞' : value));
  return `module.exports = ${json.replaceAll('"∞"', 'Infinity').replaceAll('{"', '{__proto__:null,"')};`;
}

/**
 * The numbers that Node takes from the system's headers, and from OpenSSL's and zlib's. Every run
 * needs those of `os`, and the others load when they are read.
 */
export function readConstants(): [id: string, source: string][] {
  const all = Reflect.get(process, 'binding')('constants');
  const rare = ['fs', 'crypto', 'zlib'];
  const getters = rare.map((name) => `get ${name}() { return require('constants:${name}'); }`);
  return [
    ['binding:constants', `module.exports = { os: require('constants:os'), ${getters.join()} };`],
    ...['os', ...rare].map((name): [string, string] => [
      `constants:${name}`,
      dataModule(all[name]),
    ]),
    ['constants:uv', dataModule([...util.getSystemErrorMap()])],
  ];
}

/** `NODE_FACTS` in src/hosts/library/stand-ins.ts. */
export function nodeFacts(glassloop: string): object {
  const { node, v8, icu, unicode, amaro, modules, openssl, uv } = process.versions;
  return {
    versions: { node, glassloop, v8, icu, unicode, amaro, modules, openssl, uv },
    platform: process.platform,
    arch: process.arch,
    builtins: builtinModules,
    signals: os.constants.signals,
  };
}
