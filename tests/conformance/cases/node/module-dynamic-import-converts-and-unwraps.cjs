// import() stringifies its argument, never throws, shares one namespace, and follows an exported then.
(async () => {
  const name = './support/modules/sibling.mjs';
  const promises = [import(name), import({ toString: () => name })];
  console.log('requested', promises[0] === promises[1]);
  const [first, second] = await Promise.all(promises);
  console.log(first === second, first);
  await import(Symbol()).catch((error) => console.log(error.name));
  console.log(await import('./support/modules/thenable.mjs'));
})();
