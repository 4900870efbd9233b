// Headers are sorted and joined, a clone has its own body, and bad arguments throw or reject.
const headers = new Headers({ B: ' 1 ', a: '2' });
headers.append('b', '3');
console.log([...headers].join(';'), headers.get('c'));
const request = new Request('support/../support/settings.json?x#y', { method: 'post', body: 'é' });
console.log(request.method, request.url.slice(location.origin.length), request.headers.get('content-type'), (await request.clone().bytes()).length, request.bodyUsed);
const response = await fetch('/support/settings.json#part');
const copy = response.clone();
console.log(response.type, response.statusText, response.headers.get('content-type'), new URL(response.url).pathname, typeof await response.json(), copy.bodyUsed);
for (const attempt of [() => response.clone(), () => response.headers.set('a', 'b'), () => new Headers({ 'a b': '' }), () => new Response('', { status: 99 }),
  () => new Request('/', { body: '' }), () => fetch('http://'), () => new Response('{').json()]) {
  try { await attempt(); } catch (error) { console.log(error.name); }
}
console.log(await (await fetch('data:,a%20b')).text());
