importScripts('imported-by-worker.js');
try { importScripts('not-there.js'); } catch (error) { postMessage(error.name); }
postMessage([imported, name, typeof window, self instanceof DedicatedWorkerGlobalScope, location.pathname.split('/').pop()].join());
