console.log('unparsable runs');
export const = 1;
