// input: click #go at 50, click #go at 400
// A click outranks the tasks that were waiting when a long task ends.
document.body.innerHTML = '<button id="go">go</button>';
let clicks = 0;
go.onclick = () => {
  console.log('click', ++clicks);
  if (clicks > 1) return;
  setTimeout(() => {
    setTimeout(() => console.log('timer'));
    for (const end = performance.now() + 800; performance.now() < end;);
    console.log('long task ends');
  }, 150);
};
