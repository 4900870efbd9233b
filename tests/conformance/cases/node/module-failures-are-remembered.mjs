// A graph that fails to link runs nothing, and a module that threw gives the same error without running again.
const failure = (name) => import(`./support/modules/${name}`).catch((error) => error);
for (const name of ['missing-name.mjs', 'missing-cjs-name.mjs', 'missing-file.mjs', 'throws.mjs']) {
  const error = await failure(name);
  console.log(name, error.name, error.code);
}
console.log(await failure('throws.mjs') === await failure('throws.mjs'));
