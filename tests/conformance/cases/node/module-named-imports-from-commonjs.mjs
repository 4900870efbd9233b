// Names of a CommonJS module are found by reading its source, and their values are copied once.
import whole, * as assigns from './support/modules/assigns.cjs';
import * as literal from './support/modules/literal.cjs';
import * as reexports from './support/modules/reexports.cjs';
for (const namespace of [assigns, literal, reexports]) console.log(Object.keys(namespace).join());
assigns.change();
console.log(assigns.dot, whole.dot, assigns.unreached, whole.default, assigns['module.exports'] === whole);
