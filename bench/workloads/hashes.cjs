// 300,000 SHA-256 digests of short strings.
const { createHash } = require('node:crypto');
for (let i = 0; i < 300_000; i++) createHash('sha256').update(`key ${i}`).digest('hex');
