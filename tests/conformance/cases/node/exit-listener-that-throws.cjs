// A throw in an exit listener at a natural end skips the other listeners and fires no second exit event.
process.on('uncaughtExceptionMonitor', (error) => console.log('monitor', error.message));
process.on('exit', (code) => { console.log('first', code); throw new Error('in listener'); });
process.on('exit', () => console.log('second'));
