import type { JSX } from 'preact';
import { hostOf, plainScenario } from '../../model/scenario.ts';
import type { Project } from '../../model/start.ts';
import { hostNames } from '../../model/words.ts';
import { exportPage, openProject, predicting } from '../../state/actions.ts';
import { canRun } from '../../state/page-data.ts';
import { projects, scenario } from '../../state/session.ts';
import { Prose } from '../parts.tsx';
import { closeDialog } from './open.ts';

function Lesson({ project }: { project: Project }): JSX.Element {
  const host = hostOf(plainScenario(project));
  const [first = ''] = project.account;
  return (
    <li>
      <button
        type="button"
        aria-current={project.entry === scenario.value.project.entry}
        onClick={() => {
          closeDialog();
          openProject(project);
        }}
      >
        <span class="lesson-head">
          <span class="row-number">{projects.value.indexOf(project) + 1}</span>
          <b>{project.title}</b>
          {host && <span class="tag">{hostNames[host]}</span>}
        </span>
        <span>
          <Prose text={first.split(/(?<=[.?!]) /)[0]} />
        </span>
      </button>
    </li>
  );
}

export function Gallery(): JSX.Element {
  return (
    <div class="gallery">
      <div class="gallery-tools">
        <label>
          <input
            type="checkbox"
            checked={predicting.value}
            onChange={({ currentTarget }) => (predicting.value = currentTarget.checked)}
          />
          Let me predict the output first
        </label>
        {canRun && (
          <button
            type="button"
            class="link"
            onClick={() => {
              closeDialog();
              exportPage(true);
            }}
          >
            Export them all as one page
          </button>
        )}
      </div>
      {[...Map.groupBy(projects.value, ({ group }) => group)].map(([group, lessons]) => (
        <section key={group}>
          {group && <h3>{group}</h3>}
          <ul>
            {lessons.map((project) => (
              <Lesson key={project.entry} project={project} />
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}
