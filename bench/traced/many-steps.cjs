// About as many steps as its argument says: statements, calls, microtasks and timers.
const totals = { count: 0, recent: [] };

function add(value) {
  totals.count += value;
  totals.recent[value % 8] = value;
}

(async () => {
  for (let turn = 0; turn < process.argv[2] / 7.3; turn++) {
    add(turn);
    const pause = turn % 10 === 0 ? new Promise((resolve) => setTimeout(resolve)) : null;
    await pause;
  }
})();
