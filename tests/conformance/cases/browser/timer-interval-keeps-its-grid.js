// The time an interval's callback takes does not push its later beats back.
const start = performance.now();
let beats = 0;
const id = setInterval(() => {
  console.log('beat', ++beats, 'in slot', Math.floor((performance.now() - start + 5) / 150));
  for (const end = performance.now() + 80; performance.now() < end;);
  if (beats === 4) clearInterval(id);
}, 150);
