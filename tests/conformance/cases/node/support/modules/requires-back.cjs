try { require('./imports-requirer.mjs'); } catch (error) { console.log(error.code); }
