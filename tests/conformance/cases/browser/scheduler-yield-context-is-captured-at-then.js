// A reaction inherits from the task that called then, not from the task that resolved the promise.
const { promise, resolve } = Promise.withResolvers();
const resume = (name) => () => scheduler.yield().then(() => console.log(name));
scheduler.postTask(() => { promise.then(resume('then in background')); }, { priority: 'background' });
promise.then(resume('then in script'));
scheduler.postTask(() => {
  scheduler.postTask(() => {
    scheduler.postTask(() => console.log('user-visible task'));
    scheduler.postTask(() => console.log('user-blocking task'), { priority: 'user-blocking' });
    resolve();
  }, { priority: 'user-blocking' });
}, { priority: 'background' });
