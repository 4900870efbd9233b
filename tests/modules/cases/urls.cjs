// Seeded random URLs, most of them at the edge of what needs no parser.
let seed = 1;
const pick = (...choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
const odd = () => pick('', '', '', '', '', '', '', '', '', 'a', 'B', '1', '.', '..', '%2e', '%', '/', '//', '?', '#', ':', 'c:', '@', "'", '[', '{', ' ', '\\', 'é', '_', '-', '~', '%2E.', '^', '|', '`', '"', '<', '\t', '\x7f', '\x01', '😀', '\ud800', '/../');
const tail = () => pick('', '/', '/a', '/a/', './', 'b') + odd() + pick('', '', '/') + odd() + pick('', '', '?', '?q=') + odd() + pick('', '', '#') + odd();
const host = () => pick('a.example', 'A.Example', 'XN--a.b', 'localhost', '127.0.0.1', '1.2.3', '01.2.3.4', '1.2.3.256', 'a.0x1', 'a-.b_', 'xn--a.b', 'a..b', 'a.', 'u@a');
const absolute = () => pick('file://', `${pick('http', 'https', 'ws', 'wss', 'HTTP')}://${host()}${pick('', '', ':80', ':443', ':8080', ':0', ':080', ':65536', ':')}`) + tail();
const show = (url) => url && [url.href, url.origin, url.host, url.port, url.pathname, url.search, url.hash].join(' ');

for (let i = 0; i < 3000; i++) {
  const [text, base] = pick(0, 1) ? [absolute()] : [pick(tail, tail, absolute)(), absolute()];
  const url = URL.parse(text, base);
  const before = show(url);
  const [part, value] = [pick('pathname', 'search', 'hash'), tail()];
  if (url) url[part] = value;
  console.log(JSON.stringify([text, base, before, part, value, show(url)]));
}
