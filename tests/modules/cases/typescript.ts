import { createRequire } from 'node:module';
import wrap from './support/detected.ts';
import { sides } from './support/typed.cts';
import { type Shape, square } from './support/typed.mts';

const require = createRequire(import.meta.url);
const shapes: Array<Shape> = wrap<Shape>(square);
console.log(shapes, sides, require('./support/typed.cts'), require('./support/typed.mts').square === square);

const place = (名前: '日本語 😀' | string): string => new Error(名前).stack!.split('\n')[1].replace(/.*\//, '');
console.log(place('here'));

for (const name of ['enum.ts', 'broken.ts', 'typed']) {
  await import(`./support/${name}`).catch((error) => console.log(error.code, error.message.split('/')[0]));
  try {
    require(`./support/${name}`);
  } catch (error: any) {
    console.log(error.code);
  }
}
