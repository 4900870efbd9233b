import { createRequire, registerHooks } from 'node:module';

const require = createRequire(import.meta.url);
const older = registerHooks({
  resolve(specifier, context, next) {
    if (specifier.startsWith('made:')) return { url: specifier, shortCircuit: true };
    return next(specifier.replace('@', './support'), context);
  },
  load(url, context, next) {
    if (url === 'made:module') return { format: 'module', source: Buffer.from('export default 1'), shortCircuit: true };
    if (url === 'made:script') return { format: 'commonjs', source: 'module.exports = 2', shortCircuit: true };
    const loaded = next(url, context);
    return { ...loaded, source: loaded.source && `${loaded.source}`.replace(/'(plain|square)'/, "'changed'") };
  },
});
const newer = registerHooks({
  resolve: (specifier, _, next) => (specifier === 'rude' ? { url: 'made:module' } : next(specifier === 'alias' ? 'node:path' : specifier)),
});

console.log((await import('made:module')).default, require('made:script'), require('alias').sep, (await import('alias')).sep);
console.log(require('@/plain.cjs'), (await import('@/typed.mts')).square, import.meta.resolve('@/plain.cjs').endsWith('/support/plain.cjs'));
console.log(await import('rude').catch((error) => error.code));
older.deregister();
newer.deregister();
console.log(await import('alias').catch((error) => error.code));
