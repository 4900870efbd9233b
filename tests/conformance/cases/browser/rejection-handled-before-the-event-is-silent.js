// A handler attached by an earlier task, or during the event itself, causes no further rejection events.
onunhandledrejection = (event) => {
  console.log(event.constructor.name, event.reason, event.cancelable, event.promise === inside);
  event.promise.catch(() => console.log('caught inside the event'));
  sibling.catch(() => console.log('sibling caught'));
};
onrejectionhandled = (event) => console.log('rejectionhandled', event.reason);
const early = Promise.reject('early'), inside = Promise.reject('inside'), sibling = Promise.reject('sibling');
setTimeout(() => early.catch(() => console.log('caught by the timer')));
