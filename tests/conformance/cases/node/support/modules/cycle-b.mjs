import { count, hoisted } from './cycle-a.mjs';
console.log('b runs', hoisted());
try { count; } catch (error) { console.log(error.name); }
