// URL normalises what it parses, throws TypeError on what it cannot, and stays in step with its searchParams.
const url = new URL('../c d/./é?x=1&y=a+b&x=2#top', 'HTTPS://Example.COM:443/a/b/');
console.log(url.href, url.host, url.pathname, url.hash);
console.log(url.searchParams.getAll('x').join(), url.searchParams.get('y'), url.searchParams.get('z'));
url.searchParams.set('x', 'p&q r');
console.log(url.search, url.searchParams.size);
url.search = 'b=2&a=1';
url.searchParams.sort();
console.log(JSON.stringify(url));
console.log(URL.canParse('nope'), URL.parse('nope'));
try { new URL('nope'); } catch (error) { console.log(error.name, error.message); }
