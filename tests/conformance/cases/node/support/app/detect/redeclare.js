const require = 'shadowed';
console.log('redeclare.js runs with this as', this);
