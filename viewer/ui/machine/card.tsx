import type { ComponentChildren, JSX } from 'preact';
import type { Job } from '../../model/lane.ts';
import { largestParsed, sourceOf } from '../../model/syntax.ts';
import { brief, capitalised, withCommas } from '../../model/words.ts';
import { selection, shown } from '../../state/session.ts';
import { Icon } from '../icon.tsx';
import { kindOf } from '../kinds.tsx';
import { tab } from '../panels/tab.ts';
import { lineOf } from '../parts.tsx';

/** Its callback's name, or how that begins. */
function codeOf({ callee, role, place }: Job): string {
  if (role === 'await') return `resume ${place?.function || 'after await'}`;
  if (!callee || role === 'script') return '';
  if (callee.function) return `${callee.function}()`;
  const source = sourceOf(callee.file, shown.value?.run.files.get(callee.file) ?? '');
  const body =
    source.text.length < largestParsed && source.functionAt(source.offsetOf(callee))?.lastChild;
  return body ? brief(source.slice(body).replace(/^\{\s*|;?\s*\}$/g, ''), 48) : '';
}

export function Card({ job, children }: { job: Job; children?: ComponentChildren }): JSX.Element {
  const kind = kindOf(job);
  // An operation says more of itself than its callback does.
  const code = kind === 'io' ? '' : codeOf(job);
  const noun = /^(then|await|mutation)$/.test(job.role)
    ? job.role
    : job.noun.replace(/ callback$/, '');
  const detail = [code && noun, job.clamped && 'clamped', job.place && lineOf(job.place)].filter(
    Boolean,
  );
  return (
    <button
      type="button"
      class="card"
      data-kind={kind}
      data-job={`${job.lane.reel.agent}.${job.id}`}
      aria-pressed={selection.value === job}
      title={capitalised(job.label)}
      onClick={() => {
        selection.value = job;
        tab.value = 'causes';
      }}
    >
      <Icon name={kind} />
      <span class="card-words">
        {code ? <code>{code}</code> : <b>{capitalised(noun)}</b>}
        {detail.length > 0 && <small>{detail.join(' · ')}</small>}
      </span>
      {children}
    </button>
  );
}

export const More = ({ count }: { count: number }): JSX.Element | null =>
  count > 0 ? <span class="more">+{withCommas(count)}</span> : null;
