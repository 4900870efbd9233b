// JSON imports need a type attribute, have only a default export, and share their value with require.
import data from './support/modules/data.json' with { type: 'json' };
import { createRequire } from 'node:module';
const require = createRequire(import.meta.url);
console.log(data, data === require('./support/modules/data.json'));
for (const [file, attributes] of [['data.json', { type: 'json' }], ['data.json', {}], ['data.json', { type: 'css' }],
  ['named-only.mjs', { type: 'json' }], ['named-only.mjs', { other: 'x' }], ['broken.json', { type: 'json' }]]) {
  console.log(file, await import(`./support/modules/${file}`, { with: attributes }).then(Object.keys, (error) => error.code ?? error.name));
}
try { require('./support/modules/broken.json'); } catch (error) { console.log(error.name); }
