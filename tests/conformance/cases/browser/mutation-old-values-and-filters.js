// Setting an attribute to the value it has still counts; filters and old values are each observer's own.
const node = document.createElement('div');
const watch = (name, options) => new MutationObserver((records) =>
  console.log(name, records.map((r) => `${r.attributeName}=${r.oldValue}`).join())).observe(node, options);
watch('old', { attributeOldValue: true });
watch('filtered', { attributeFilter: ['class'] });
node.id = 'a';
node.id = 'a';
node.classList.add('b');
node.classList.add('b');
node.classList.toggle('b', true);
node.removeAttribute('absent');
node.style.color = 'red';
node.style.color = 'red';
for (const options of [{}, { attributes: false, attributeOldValue: true }]) {
  try { watch('bad', options); } catch (error) { console.log(error.name); }
}
