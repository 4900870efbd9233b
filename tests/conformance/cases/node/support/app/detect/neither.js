console.log('neither.js runs with require as', typeof require);
