// The main field may omit an extension or name a folder, and falls back to index.js.
require('./support/app/probe.cjs')('main-file', 'main-folder', 'main-fallback', 'main-missing', 'bad-json');
