// A timer that is already set bounds an idle period, but one set during the period does not shorten it.
function attempt() {
  requestIdleCallback((deadline) => {
    if (deadline.timeRemaining() < 40) return attempt();
    setTimeout(() => {}, 1);
    console.log('timer set during: over 10 ms left', deadline.timeRemaining() > 10);
    setTimeout(() => {
      const id = setInterval(() => {}, 20);
      requestIdleCallback((bounded) => {
        console.log('timer set before: at most 21 ms left', bounded.timeRemaining() <= 21);
        clearInterval(id);
      });
    }, 100);
  });
}
setTimeout(attempt, 100);
