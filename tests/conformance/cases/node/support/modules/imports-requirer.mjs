import './requires-back.cjs';
console.log('module runs');
