// classList, dataset and style are views of attributes.
const node = document.createElement('DIV');
node.classList.add('a', 'b', 'a');
console.log(node.classList.toggle('a'), node.classList.replace('b', 'c'), node.classList[0], node.classList.length);
node.dataset.userName = 'Zoë';
node.style.backgroundColor = 'red';
node.style.setProperty('--gap', '2px');
node.style.width = '10px';
node.hidden = true;
console.log(node.outerHTML, Object.keys(node.dataset).join(), node.attributes[1].name);
node.setAttribute('STYLE', 'color: blue !important; left:1px');
node.style.left = '';
delete node.dataset.userName;
console.log(node.style.color, node.style.getPropertyPriority('color'), node.style.length, node.style.top === '', node.outerHTML);
console.log(node instanceof HTMLDivElement, `${node}`, node.tagName, node.toggleAttribute('hidden'));
