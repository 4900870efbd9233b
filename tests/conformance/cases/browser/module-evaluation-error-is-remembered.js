// A module that throws is run once, and every import of it rejects with the same error.
(async () => {
  const first = await import('./support/throwing.mjs').catch((error) => { console.log('rejected'); return error; });
  const second = await import('./support/throwing.mjs').catch((error) => error);
  console.log(first.name, first.message, first === second);
})();
