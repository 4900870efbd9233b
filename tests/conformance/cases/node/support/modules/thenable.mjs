export const then = (resolve) => resolve('unwrapped');
