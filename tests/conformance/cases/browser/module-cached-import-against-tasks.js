// Importing a module that is already loaded takes one task, in line with 0 ms timers.
import('./support/quick.mjs').then(() => setTimeout(async () => {
  setTimeout(() => console.log('timer before'));
  import('./support/quick.mjs').then(({ answer }) => console.log('imported', answer));
  setTimeout(() => console.log('timer after'));
  for (let i = 0; i < 20; i++) await null;
  console.log('20 microtasks');
}, 50));
