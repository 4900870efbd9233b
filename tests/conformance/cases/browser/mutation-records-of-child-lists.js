// A move is a removal and an addition, while innerHTML, textContent and a fragment each make one record.
document.body.innerHTML = '<div id="box"><i></i><b></b></div>';
const names = (nodes) => [...nodes].map((node) => node.nodeName).join('+');
new MutationObserver((records) => {
  for (const r of records) console.log(r.type, r.target.nodeName, `[${names(r.addedNodes)}]`, `[${names(r.removedNodes)}]`, r.previousSibling?.nodeName, r.nextSibling?.nodeName);
}).observe(box, { childList: true, subtree: true, characterData: true });
box.append(box.firstChild);
box.replaceChild(document.createElement('u'), box.firstChild);
box.innerHTML = '<p>1</p><q></q>';
box.append('a', document.createElement('s'));
box.firstChild.textContent = '2';
box.textContent = '';
box.textContent = '';
