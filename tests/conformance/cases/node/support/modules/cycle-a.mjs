import './cycle-b.mjs';
export function hoisted() { return 'hoisted'; }
export let count = 0;
export const increment = () => ++count;
console.log('a runs');
