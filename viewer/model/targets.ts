// Where in a run the switches can act.
import { isMicro, type Job, type Place } from './lane.ts';
import { Listing } from './listing.ts';
import type { Run, Step } from './run.ts';
import { listingOf, originalOf, type Scenario } from './scenario.ts';
import { type Source, sourceOf } from './syntax.ts';
import {
  canQueueItself,
  editsFor,
  leaves,
  type WhatIf,
  type WhatIfKind,
  whatIfKinds,
} from './what-ifs.ts';
import { baseName, brief } from './words.ts';

export const isSame = (a: WhatIf, b: WhatIf): boolean =>
  a.kind === b.kind && a.file === b.file && a.at === b.at;

export const withWhatIf = (scenario: Scenario, whatIf: WhatIf): Scenario => ({
  ...scenario,
  whatIfs: [...scenario.whatIfs.filter(({ kind }) => kind !== whatIf.kind), whatIf],
});

/** The chain that a job of this kind would most naturally make. */
export const chainFor = (job: Job): WhatIfKind => (isMicro(job) ? 'microtasks' : 'timeouts');

const mostTargets = 40;

/** The code that a step offers to the switches: its statement, or the callback that it starts. */
function placeOf({ type, place, job }: Step): Place | undefined {
  if (type === 'start') return job?.callee;
  return type === 'statement' ? place : undefined;
}

export class Targets {
  readonly #scenario: Scenario;
  readonly #base: Run;
  readonly #listings = new Map<string, Listing>();
  #all: { whatIf: WhatIf; step: Step }[] | undefined;

  /** `base` is the scenario's run with no switch on. */
  constructor(scenario: Scenario, base: Run) {
    this.#scenario = scenario;
    this.#base = base;
  }

  #source(file: string): Source {
    return originalOf(this.#scenario.project, file, this.#base);
  }

  #listing(file: string): Listing {
    const listing = this.#listings.get(file) ?? listingOf(this.#scenario, file, this.#base);
    this.#listings.set(file, listing);
    return listing;
  }

  #at(step: Step, listing: Listing): WhatIf[] {
    const [{ type, job }, place] = [step, placeOf(step)];
    if (!place || !job) return [];
    const { file } = place;
    const source = this.#source(file);
    const shown = sourceOf(file, listing.text).offsetOf(place);
    if (listing.kindsIn(shown, shown + 1).length > 0) return [];
    const offset = listing.toOriginal(shown);
    if (type === 'statement')
      return source.statementAt(offset)?.from === offset
        ? [{ kind: 'block', file, at: offset }]
        : [];
    // After an await, the first function to be called is not the job's own callback.
    const isCallback = !/^(script|await|module)$/.test(job.role);
    const callback = isCallback ? source.functionAt(offset) : undefined;
    if (!callback || !canQueueItself(source, callback)) return [];
    return whatIfKinds.slice(1).map((kind) => ({ kind, file, at: callback.from }));
  }

  /** What could be switched on at a step of the scenario's own run. */
  offers(step: Step): WhatIf[] {
    return this.#at(step, this.#listing(placeOf(step)?.file ?? '')).filter(
      (offer) => !this.#scenario.whatIfs.some((on) => isSame(on, offer)),
    );
  }

  #found(): { whatIf: WhatIf; step: Step }[] {
    if (this.#all) return this.#all;
    const all: { whatIf: WhatIf; step: Step }[] = [];
    const seen = new Set<unknown>();
    const counts = { statement: 0, start: 0 };
    this.#base.find((step) => {
      const [place, type] = [placeOf(step), step.type as keyof typeof counts];
      if (!place || seen.has(place)) return false;
      seen.add(place);
      if (counts[type] >= mostTargets) return false;
      const found = this.#at(step, new Listing(this.#source(place.file).text, []));
      counts[type] += Math.sign(found.length);
      all.push(...found.map((whatIf) => ({ whatIf, step })));
      return false;
    });
    this.#all = all;
    return all;
  }

  /** In the order in which they run. A script with no callback gets a new chain after a line. */
  choices(kind: WhatIfKind): WhatIf[] {
    const all = this.#found().map(({ whatIf }) => whatIf);
    const own = all.filter((whatIf) => whatIf.kind === kind);
    return own.length > 0 ? own : all.map((whatIf) => ({ ...whatIf, kind }));
  }

  /** Where the switch acts unless the user chooses. */
  usual(kind: WhatIfKind): WhatIf | undefined {
    const suits = ({ job, acts }: Step): boolean =>
      kind === 'block' ? acts : job?.kind === (kind === 'microtasks' ? 'microtask' : 'timer');
    const best = this.#found().find(({ whatIf, step }) => whatIf.kind === kind && suits(step));
    return best?.whatIf ?? this.choices(kind)[0];
  }

  /** "after line 2", "callback on line 4" */
  describe({ kind, file, at }: WhatIf): string {
    const source = this.#source(file);
    const isCallback = kind !== 'block' && source.functionAt(at)?.from === at;
    const line = sourceOf(file, this.#listing(file).text).lineOf(this.#listing(file).toListing(at));
    const elsewhere = file === this.#scenario.project.entry ? '' : ` of ${baseName(file)}`;
    const statement = source.statementAt(at);
    const beside = statement && leaves(statement) ? 'before' : 'after';
    return `${isCallback ? 'at' : beside} line ${line}${elsewhere}`;
  }

  /** The code that the switch would take out, and what it would put in. */
  preview(whatIf: WhatIf): { removed: string; added: string } {
    const source = this.#source(whatIf.file);
    const edits = editsFor(whatIf, source);
    const from = Math.min(...edits.map((edit) => edit.from));
    const to = Math.max(...edits.map((edit) => edit.to));
    const { text } = new Listing(source.text, edits);
    const added = text.slice(from, to + text.length - source.text.length);
    // Of a long callback, the new line says enough.
    if (to - from > 60)
      return {
        removed: '',
        added: brief(edits.find(({ text }) => text.endsWith(');'))?.text ?? '', 120),
      };
    return { removed: brief(source.text.slice(from, to), 60), added: brief(added, 120) };
  }
}
