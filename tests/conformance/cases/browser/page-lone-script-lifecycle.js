// A lone script runs while its page is loading, and hears the rest of the lifecycle.
console.log(document.readyState, document.body.localName, document.compatMode);
document.onreadystatechange = () => console.log(document.readyState);
addEventListener('DOMContentLoaded', (event) => console.log('DOMContentLoaded', event.eventPhase));
onload = (event) => console.log('load', event.target === document, event.eventPhase);
