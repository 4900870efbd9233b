// The entry of a separate bundle, which is compiled only when a selector is first used.
export { compile } from 'css-select';
export { default as nthCheck } from 'nth-check';
