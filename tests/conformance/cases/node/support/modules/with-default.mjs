export default 'default';
export const named = 1;
queueMicrotask(() => console.log('microtask of the module'));
