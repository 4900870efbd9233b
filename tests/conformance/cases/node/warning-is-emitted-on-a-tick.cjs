// emitWarning takes several argument forms and delivers each warning through the tick queue.
process.on('warning', (warning) => console.log(warning instanceof Error, warning.name, warning.message, warning.code, warning.detail));
queueMicrotask(() => console.log('microtask'));
process.emitWarning('plain');
process.nextTick(() => console.log('tick'));
process.emitWarning('typed', 'CustomWarning', 'W1');
process.emitWarning('options', { type: 'DeprecationWarning', code: 'W2', detail: 'more' });
process.emitWarning(new RangeError('object'), 'Ignored');
process.noDeprecation = true;
process.emitWarning('silenced', 'DeprecationWarning');
try { process.emitWarning(1); } catch (error) { console.log(error.code); }
