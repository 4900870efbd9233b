// No idle period has more than 50 ms left, whenever it starts.
let longest = 0;
function sample(left) {
  requestIdleCallback((deadline) => {
    longest = Math.max(longest, deadline.timeRemaining());
    if (left > 0) setTimeout(sample, 1, left - 1);
    else console.log(longest <= 50);
  });
}
sample(10);
