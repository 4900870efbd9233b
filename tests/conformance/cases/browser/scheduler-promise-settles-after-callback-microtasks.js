// postTask's promise settles only after all the microtasks that its callback queued.
function queueChain(name) {
  Promise.resolve()
    .then(() => console.log(name, 'microtask 1'))
    .then(() => console.log(name, 'microtask 2'))
    .then(() => console.log(name, 'microtask 3'))
    .then(() => console.log(name, 'microtask 4'));
}
scheduler.postTask(() => queueChain('plain')).then(() => console.log('plain fulfilled'));
scheduler.postTask(async () => queueChain('async')).then(() => console.log('async fulfilled'));
scheduler.postTask(() => { queueChain('throwing'); throw new Error(); }).catch(() => console.log('throwing rejected'));
