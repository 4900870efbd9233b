// require() refuses a graph with top-level await, even once imported, and a module that is still evaluating.
const attempt = (name) => { try { require(`./support/modules/${name}.mjs`); } catch (error) { console.log(name, error.code); } };
attempt('imports-awaits');
attempt('imports-requirer');
import('./support/modules/imports-awaits.mjs').then(() => attempt('awaits'));
