module.exports = ['plain', typeof injected];
