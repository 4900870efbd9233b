// postTask reports bad arguments through its promise, and a throwing task is a rejection, not an error event.
onerror = () => console.log('error event');
onunhandledrejection = (event) => console.log('unhandled', event.reason.message);
const attempt = (name, ...args) => scheduler.postTask(...args).catch((error) => console.log(name, error.name));
attempt('callback', 'code');
attempt('priority', () => {}, { priority: 'urgent' });
attempt('negative delay', () => {}, { delay: -1 });
attempt('NaN delay', () => {}, { delay: NaN });
attempt('signal', () => {}, { signal: {} });
scheduler.postTask(() => { throw new Error('from task'); });
console.log('script end');
