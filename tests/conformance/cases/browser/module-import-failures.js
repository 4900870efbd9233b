// A missing, unparsable, unlinkable or bare import rejects, and fires no error event.
onerror = () => console.log('error event');
(async () => {
  for (const name of ['absent', 'unparsable', 'wants-missing-export']) {
    await import(`./support/${name}.mjs`).catch((error) => console.log(name, error.name));
  }
  await import('lodash').catch((error) => console.log('bare', error.name, error.message));
})();
