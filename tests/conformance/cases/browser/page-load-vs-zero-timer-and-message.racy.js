// The load event may come before or after the 0 ms timer and the message that the script queued.
onload = () => console.log('load');
onmessage = () => console.log('message');
setTimeout(() => console.log('timer'));
postMessage('');
