module.exports = 'app main';
