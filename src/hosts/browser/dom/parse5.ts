// The entry of a separate bundle, which is compiled only when HTML is first parsed.
export { html, Parser } from 'parse5';
