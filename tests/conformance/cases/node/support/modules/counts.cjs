module.exports = { load: globalThis.loads = (globalThis.loads ?? 0) + 1, isMain: require.main === module };
