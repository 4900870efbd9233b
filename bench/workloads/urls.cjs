// 300,000 URLs, resolved as a server does a request's.
for (let i = 0; i < 300_000; i++) new URL(`/items/${i}?page=2`, 'http://localhost:8080');
