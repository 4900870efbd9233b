import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { isPage } from '../../model/syntax.ts';
import { baseName } from '../../model/words.ts';
import {
  conflict,
  dropEdits,
  dropped,
  editProject,
  lost,
  predicting,
  removeFile,
} from '../../state/actions.ts';
import { canRun, start } from '../../state/page-data.ts';
import {
  activeFile,
  failure,
  isRewritten,
  projects,
  scenario,
  shown,
} from '../../state/session.ts';
import { Icon } from '../icon.tsx';
import { Prose, scrollable } from '../parts.tsx';
import { mountEditor } from './editor.ts';
import { Switches } from './switches.tsx';

const pageFor = (script: string): string => `<!doctype html>
<button type="button">Click me</button>
<p id="message">Ready</p>
<script ${script.endsWith('.mjs') ? 'type="module" ' : ''}src="${encodeURIComponent(script)}"></script>
`;

const workerFor = (name: string, onNode: boolean): string =>
  onNode
    ? `// Start it with: new (require('node:worker_threads').Worker)(__dirname + '/${name}')
const { parentPort } = require('node:worker_threads');
parentPort.postMessage('hello from the worker');
`
    : `// Start it with: const worker = new Worker('${name}');
onmessage = ({ data }) => postMessage(data);
`;

function addFile(kind: 'page' | 'worker'): void {
  const { entry, files, page } = scenario.value.project;
  const folder = entry.slice(0, entry.lastIndexOf('/') + 1);
  const extension = kind === 'page' ? 'html' : 'js';
  let name = `${kind}.${extension}`;
  for (let number = 2; folder + name in files; number++) name = `${kind}${number}.${extension}`;
  const text =
    kind === 'page' ? pageFor(baseName(entry)) : workerFor(name, shown.value?.run.host === 'node');
  editProject({
    files: { ...files, [folder + name]: text },
    page: kind === 'page' ? folder + name : page,
  });
  activeFile.value = folder + name;
}

/** The project as it was before the user's edits. */
const given = () => projects.value.find(({ entry }) => entry === scenario.value.project.entry);

function FileTabs(): JSX.Element {
  const { value: restorable } = dropped;
  const isAdded =
    /(^|\/)(page|worker)\d*\.\w+$/.test(activeFile.value) &&
    activeFile.value in scenario.value.project.files &&
    !(activeFile.value in (given()?.files ?? {}));
  const { entry, page, files, edited } = scenario.value.project;
  const names = new Set([...Object.keys(files), ...(shown.value?.run.files.keys() ?? [])]);
  return (
    <div class="file-bar">
      <div class="file-tabs">
        {[...names].map((name) => (
          <button
            key={name}
            type="button"
            title={name}
            aria-pressed={name === activeFile.value}
            onClick={() => (activeFile.value = name)}
          >
            {baseName(name)}
          </button>
        ))}
      </div>
      {canRun && !page && !isPage(entry) && shown.value?.run.host === 'browser' && (
        <button
          type="button"
          class="link quiet"
          title="Give the script a page of its own"
          onClick={() => addFile('page')}
        >
          + HTML
        </button>
      )}
      {canRun && (
        <button
          type="button"
          class="link quiet"
          title="Add a file for a worker"
          onClick={() => addFile('worker')}
        >
          + Worker
        </button>
      )}
      {isAdded && canRun && (
        <button
          type="button"
          class="link quiet"
          title="Take this file out"
          onClick={() => removeFile(activeFile.value)}
        >
          Remove
        </button>
      )}
      {restorable?.entry === entry && (
        <button
          type="button"
          class="link"
          onClick={() => editProject({ files: restorable.files, page: restorable.page }, [])}
        >
          Restore my edits
        </button>
      )}
      {canRun && edited && (
        <button type="button" class="link" title="Throw your edits away" onClick={dropEdits}>
          Reset
        </button>
      )}
      {!canRun && (
        <p class="read-only">
          <Icon name="lock" /> Read-only: a saved {start.trace === undefined ? 'page' : 'trace'}
        </p>
      )}
    </div>
  );
}

function Trouble(): JSX.Element {
  const { message, place } = failure.value ?? {};
  return (
    <div class="trouble" role="alert">
      {message && (
        <p>
          <Icon name="warning" />
          <span>
            {place && `${baseName(place.file)}, line ${place.line}: `}
            <Prose text={message} />
          </span>
        </p>
      )}
      {lost.value && !message && (
        <p>
          <Icon name="warning" />
          <span>
            <Prose text={lost.value} />
          </span>
        </p>
      )}
      {conflict.value && (
        <p>
          <Icon name="warning" />
          <span>The file has changed on the disk. Reset shows it, in place of your edits.</span>
        </p>
      )}
    </div>
  );
}

function Editor(): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => mountEditor(parent.current as HTMLElement), []);
  return <div class="editor" ref={parent} />;
}

export function SourcePanel(): JSX.Element {
  const { account } = scenario.value.project;
  return (
    <div class="source">
      {account.length > 0 && !isRewritten.value && !predicting.value && (
        <div class="account" {...scrollable('About this lesson')}>
          {account.map((text) => (
            <p key={text}>
              <Prose text={text} />
            </p>
          ))}
        </div>
      )}
      <section class="panel listing" aria-label="Listing">
        <FileTabs />
        <Editor />
        <Trouble />
      </section>
      {start.trace === undefined && !predicting.value && <Switches />}
    </div>
  );
}
