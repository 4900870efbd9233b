// A removed subtree stays observed until the next delivery.
document.body.innerHTML = '<div><p></p></div>';
const inner = document.querySelector('p');
new MutationObserver((records) => console.log(records.map((r) => r.attributeName ?? r.type).join()))
  .observe(document.body, { subtree: true, childList: true, attributes: true });
inner.parentNode.remove();
inner.id = 'seen';
setTimeout(() => { inner.title = 'unseen'; console.log('timer'); });
