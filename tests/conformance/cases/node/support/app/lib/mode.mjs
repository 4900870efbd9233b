export default 'mode.mjs';
