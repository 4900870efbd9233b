// An async function runs at once, up to an await.
async function load(name) {
  console.log('load begins');
  const user = await { name };
  console.log('after the await');
  await new Promise((done) => setTimeout(done, 50));
  console.log('after the timer');
  return user;
}
load('Ada').then(({ name }) =>
  console.log('got', name),
);
console.log('the caller goes on');
