// A module that awaits holds back its importers but not its siblings.
import './support/modules/imports-awaits.mjs';
import './support/modules/sibling.mjs';
console.log('entry runs');
