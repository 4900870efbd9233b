import './awaits.mjs';
console.log('its importer runs');
