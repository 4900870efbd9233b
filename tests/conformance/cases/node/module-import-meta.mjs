// import.meta describes the module, and a query or fragment makes a separate instance.
import meta from './support/modules/meta.mjs';
import queried from './support/modules/meta.mjs?again#part';
const base = new URL('.', import.meta.url).href;
console.log(Object.keys(import.meta), Object.getPrototypeOf(import.meta), import.meta.main, meta.main);
console.log(meta === queried, queried.url.slice(base.length), queried.filename.slice(import.meta.dirname.length));
console.log(meta.resolve('../nope.mjs').slice(base.length), typeof require, typeof __dirname, this);
try { meta.resolve('absent'); } catch (error) { console.log(error.code); }
