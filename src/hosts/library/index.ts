// The library, ready to use: its bindings are in place, and the parts that every run needs are
// loaded, so that they go into the start-up snapshot.
import './stand-ins.ts';
import './shapes.ts';
import './util-binding.ts';
import './buffer-binding.ts';
import './encoding-binding.ts';
import './string-decoder-binding.ts';
import './url-binding.ts';
import { type Exports, library } from './loader.ts';

export * from './loader.ts';

export const errors: Exports = library('internal/errors');
/** Node's error classes, such as `ERR_INVALID_ARG_TYPE`. */
export const codes: Record<`ERR_${string}`, Exports> = errors.codes;
export const validators: Exports = library('internal/validators');
export const types: Exports = library('internal/util/types');
export const inspect: Exports = library('internal/util/inspect').inspect;
export const path: Exports = library('path');
