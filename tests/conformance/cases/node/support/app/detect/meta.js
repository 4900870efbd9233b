console.log('meta.js runs with', typeof import.meta.url);
