// A 0 ms interval beats six times at once; the seventh beat has to wait.
const fastest = Array(7).fill(Infinity);
let rounds = 0;
onmessage = () => {
  if (rounds++ === 6) {
    fastest.forEach((ms, beat) => console.log('beat', beat + 1, ms > 2 ? 'clamped' : 'immediate'));
    return;
  }
  let beat = 0, last = performance.now();
  const id = setInterval(() => {
    const now = performance.now();
    fastest[beat] = Math.min(fastest[beat], now - last);
    last = now;
    if (++beat < fastest.length) return;
    clearInterval(id);
    postMessage('');
  }, 0);
};
setTimeout(() => postMessage(''), 100);
