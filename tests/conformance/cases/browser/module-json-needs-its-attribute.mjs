// A JSON module has one shared default export and loads only with the type attribute.
import settings from './support/settings.json' with { type: 'json' };
console.log(settings.name, settings.sizes.join());
const again = await import('./support/settings.json', { with: { type: 'json' } });
console.log(again.default === settings, Object.keys(again).join());
await import('./support/settings.json').catch((error) => console.log('no attribute', error.name));
await import('./support/quick.mjs', { with: { type: 'json' } }).catch((error) => console.log('not JSON', error.name));
