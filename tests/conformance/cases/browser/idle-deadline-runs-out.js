// An idle deadline starts at 50 ms or less and counts down to exactly 0, which is not a timeout.
requestIdleCallback((deadline) => {
  console.log(String(deadline), deadline instanceof IdleDeadline);
  console.log('at most 50 ms', deadline.timeRemaining() <= 50);
  while (deadline.timeRemaining() > 0);
  console.log('spent', deadline.timeRemaining(), deadline.didTimeout);
  setTimeout(() => console.log('afterwards', deadline.timeRemaining()));
}, { timeout: 5000 });
