// A promise rejected by an exit listener is still an unhandled rejection.
process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
process.on('exit', () => { console.log('exit'); Promise.reject('late'); });
