import { workerData as cell } from 'node:worker_threads';

Atomics.store(cell, 0, 42);
Atomics.notify(cell, 0);
