// input: click #go at 100
// After a real click that changes the page, the frame goes ahead of messages and ordinary scheduler tasks.
document.body.innerHTML = '<button id="go">go</button>';
onmessage = () => console.log('message');
go.onclick = () => {
  go.textContent = 'gone';
  postMessage('');
  scheduler.postTask(() => console.log('user-visible'));
  scheduler.postTask(() => console.log('user-blocking'), { priority: 'user-blocking' });
  requestAnimationFrame(() => console.log('frame'));
};
