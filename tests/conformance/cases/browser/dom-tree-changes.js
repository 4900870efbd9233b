// Nodes move when inserted again, fragments empty, live lists follow, and bad insertions throw.
const list = document.createElement('ul'), fragment = new DocumentFragment();
const { children, childNodes } = list;
fragment.append(...['a', 'b', 'c'].map((id) => Object.assign(document.createElement('li'), { id })), 'text');
list.appendChild(fragment);
const before = list.querySelectorAll('li'), live = list.getElementsByTagName('LI');
list.append(children[0]);
children.b.replaceWith('x', 'y');
list.normalize();
list.lastChild.insertAdjacentHTML('beforebegin', '<li id=d>1 &lt; 2<br></li>');
console.log(list.outerHTML, fragment.childNodes.length, childNodes.length, before.length, live.length);
console.log(list.cloneNode(true).isEqualNode(list), list.compareDocumentPosition(live[0]), live[1].compareDocumentPosition(live[0]));
for (const attempt of [() => live[0].appendChild(list), () => list.removeChild(document.body), () => list.appendChild('x'),
  () => list.insertBefore(new Text(), document.body), () => document.appendChild(list), () => list.querySelector('>>'), () => document.createElement('a b')]) {
  try { attempt(); } catch (error) { console.log(error.name, error.message); }
}
