// Without a rejectionHandled listener, a late handler brings a warning.
process.on('warning', (warning) => console.log(warning.name, warning.message));
process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
const promise = Promise.reject('late');
setImmediate(() => promise.catch(() => console.log('caught')));
setImmediate(() => console.log('next immediate'));
