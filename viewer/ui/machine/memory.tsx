// Variables, and the objects on the heap that they lead to.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { HeapObject, Scope, Value } from '../../model/heap.ts';
import type { Run, Step } from '../../model/run.ts';
import { Empty, Panel, scrollable } from '../parts.tsx';

const noScope: Scope = { variables: [], objects: new Map() };

/** A step with no probe of its own shows what its job last had. */
function probedStep(run: Run, step: Step): Step | undefined {
  for (let own = step.own; own >= Math.max(step.own - 20, 0); own--) {
    const earlier = run.step(step.lane.inRun[own]);
    if (earlier.job !== step.job || earlier.type === 'start') break;
    if (earlier.type === 'call' || earlier.type === 'statement') return earlier;
  }
  return undefined;
}

function membersOf({
  items = [],
  entries = [],
  properties = [],
  value,
}: HeapObject): [Value | undefined, Value][] {
  const plain = [...items, ...(value === undefined ? [] : [value])];
  return [...plain.map((item): [undefined, Value] => [undefined, item]), ...entries, ...properties];
}

export function Memory({ run, step }: { run: Run; step: Step }): JSX.Element {
  const pointedAt = useSignal(0);
  const probed = probedStep(run, step);
  const { variables, objects } = probed ? step.lane.heap.scope(probed.own) : noScope;
  const earlier =
    probed && probed.own > 0 && probedStep(run, run.step(step.lane.inRun[probed.own - 1]));
  const before = new Map(earlier ? step.lane.heap.scope(earlier.own).variables : variables);

  const spelled = (value: Value): JSX.Element =>
    typeof value === 'string' ? (
      <span class={value.startsWith('"') ? 'code-string' : 'code-number'}>{value}</span>
    ) : (
      <span
        class="ref"
        onPointerEnter={() => (pointedAt.value = value.ref)}
        onPointerLeave={() => (pointedAt.value = 0)}
      >
        #{value.ref}
      </span>
    );

  return (
    <div class="memory">
      <Panel name="variables" title="Variables">
        {variables.length === 0 ? (
          <Empty>What this line can see.</Empty>
        ) : (
          <div class="rows" {...scrollable('Variables, before the line runs')}>
            {variables.map(([name, value]) => (
              <p
                key={name}
                data-changed={JSON.stringify(before.get(name)) !== JSON.stringify(value)}
              >
                {name} <span class="sign">{typeof value === 'string' ? '=' : '→'}</span>{' '}
                {spelled(value)}
              </p>
            ))}
          </div>
        )}
      </Panel>
      <Panel name="heap" title="Heap">
        {objects.size === 0 ? (
          <Empty>The objects that those variables point to.</Empty>
        ) : (
          <div class="rows" {...scrollable('Objects')}>
            {[...objects].map(([id, object]) => {
              const members = membersOf(object);
              return (
                <p key={id} data-changed={pointedAt.value === id}>
                  <span class="ref">#{id}</span> <b>{object.type}</b> {object.name} {object.state}
                  {members.map(([key, value], index) => (
                    <>
                      {index > 0 ? ', ' : ' '}
                      {key !== undefined && <>{typeof key === 'string' ? key : spelled(key)}: </>}
                      {spelled(value)}
                    </>
                  ))}
                  {(object.size ?? 0) > members.length && `, … ${object.size} in all`}
                </p>
              );
            })}
          </div>
        )}
      </Panel>
    </div>
  );
}
