// URLs are normalised when parsed, and searchParams writes through to the URL.
for (const input of ['../x/./y?q=a b#h', '//OTHER.example:443', '\\a\\%2e%2E\\é', 'http://0x7f.1/', 'http://[0:0::1]:80', 'data:,a b', 'http://a b/']) {
  console.log(URL.parse(input, 'https://example.com/a/b/c')?.href);
}
const url = new URL('https://example.com/?b=2&a=%zz+1');
url.searchParams.append('c', '&é ');
url.searchParams.sort();
url.port = '8080x';
url.pathname = 'a?b';
console.log(JSON.stringify(url), url.origin, [...url.searchParams], URL.canParse('nope'));
try { new URL('nope'); } catch (error) { console.log(error.name, error.code, error.message, error.input); }
