import { effect } from '@preact/signals';
import { render } from 'preact';
import { followAddress } from './state/address.ts';
import { followBranches } from './state/branches.ts';
import { followDisk } from './state/disk.ts';
import { canRun, start } from './state/page-data.ts';
import { scenario } from './state/session.ts';
import { App } from './ui/app.tsx';
import { listenForKeys } from './ui/keys.ts';

const opened = followAddress();
render(<App />, document.getElementById('app') as HTMLElement);
listenForKeys();
effect(() => {
  document.title = `${scenario.value.project.title} · Glassloop`;
});
if (canRun) followBranches();
if (canRun && start.follows) opened.then(followDisk);
