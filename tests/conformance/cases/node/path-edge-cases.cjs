// path works on text alone, with fixed answers for empty, dotted and trailing segments.
const path = require('node:path');
console.log([path.join(), path.join('a', '', '../..', 'b/'), path.normalize('//a/./b/../'), path.resolve('/a', '/b', '../../c/')]);
console.log([path.relative('/a/b', '/a/c/d'), path.relative('/a', '/a'), path.dirname('a'), path.dirname('/a/'), path.basename('/a/b.js/', '.js')]);
console.log(['.rc', 'a.', 'a.b.c', '..'].map(path.extname), path.isAbsolute(''), path.posix === path);
console.log(path.parse('a/b.tar.gz'), path.format({ dir: 'a', name: 'b', ext: 'js' }));
try { path.join('a', 1); } catch (error) { console.log(error.code, error.message); }
