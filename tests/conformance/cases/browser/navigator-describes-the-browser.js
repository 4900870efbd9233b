// `navigator` has the read-only facts that scripts look at before they schedule work.
console.log(navigator instanceof Navigator, navigator.appName, navigator.product);
console.log(navigator.userAgent === `${navigator.appCodeName}/${navigator.appVersion}`);
console.log(navigator.hardwareConcurrency >= 1, navigator.languages[0] === navigator.language);
console.log(Reflect.set(navigator, 'onLine', false));
