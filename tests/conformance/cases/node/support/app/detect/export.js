export default 'export';
