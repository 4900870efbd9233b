// btoa takes only Latin-1, and atob forgives spaces and missing padding but nothing else.
console.log(btoa('hello'), btoa('é'), btoa(null), atob(' aGVs\nbG8 '), atob('6Q==').charCodeAt(0));
for (const bad of [() => btoa('€'), () => atob('a'), () => atob('a-_b'), () => atob('YQ=')]) {
  try { bad(); } catch (error) { console.log(error.name, error.message); }
}
