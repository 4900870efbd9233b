// Even a body that is already in memory is delivered by a task.
setTimeout(() => console.log('timer before'));
new Response('text').text().then(console.log);
Response.json({ a: 1 }).json().then(({ a }) => console.log('json', a));
setTimeout(() => console.log('timer after'));
(async () => { for (let i = 0; i < 100; i++) await null; console.log('microtasks'); })();
