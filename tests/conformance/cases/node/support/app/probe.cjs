// Prints what require() and import() make of each specifier, as seen from inside this package.
const failure = (error) => error.code ?? error.name;
module.exports = async (...specifiers) => {
  for (const specifier of specifiers) {
    let required;
    try { required = require(specifier); } catch (error) { required = failure(error); }
    const imported = await import(specifier).then((namespace) => namespace.default, failure);
    console.log(specifier, '| require:', required?.default ?? required, '| import:', imported);
  }
};
