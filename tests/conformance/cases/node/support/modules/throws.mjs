console.log('throws.mjs runs');
throw new RangeError('esm');
