// An array skips invalid targets but not missing files, and a target must be an exact file inside the package.
require('./support/app/probe.cjs')(...['array', 'array-missing', 'array-empty', 'array-invalid', 'bare', 'escape', 'number',
  'no-extension', 'folder', 'numeric-key'].map((name) => `mapped/${name}`));
