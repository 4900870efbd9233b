import { missing } from './quick.mjs';
console.log('linked', missing);
