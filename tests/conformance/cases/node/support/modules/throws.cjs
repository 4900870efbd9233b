console.log('throws.cjs runs');
throw new RangeError('cjs');
