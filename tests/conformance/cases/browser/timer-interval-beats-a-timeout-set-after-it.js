// An interval's beat comes before a timeout that was set just after it and falls due with it.
const interval = setInterval(() => console.log('tick'), 100);
setTimeout(() => { clearInterval(interval); console.log('stop'); }, 300);
