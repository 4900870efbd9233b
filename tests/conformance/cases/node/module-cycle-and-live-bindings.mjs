// In a cycle the deeper module runs first and sees only hoisted functions; bindings are live and read-only.
import { count, increment } from './support/modules/cycle-a.mjs';
increment();
console.log(count);
try { count = 5; } catch (error) { console.log(error.name); }
