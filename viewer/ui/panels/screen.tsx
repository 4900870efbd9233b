// The page as it was last painted. Its frame runs no script and loads nothing.
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { beat, framesIn, freezesOf, lastFrame, lastPaint } from '../../model/frames.ts';
import { isAnimated } from '../../model/scenario.ts';
import { counted, duration } from '../../model/words.ts';
import { addClick } from '../../state/actions.ts';
import { now, type Shown, stepIndex } from '../../state/session.ts';
import { Icon } from '../icon.tsx';
import { Panel } from '../parts.tsx';

const blank = `<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">`;

// With no weight, so that any rule of the page's own wins.
const defaults = `<style>@layer { body { font: 13px/1.4 system-ui, sans-serif; color: #1b1e27; margin: 10px }
  p { margin: 6px 0 } button { font: inherit; color: inherit; padding: 3px 12px; border: 1px solid #b4b9c6;
  border-radius: 6px; background: #f3f4f8 } }</style>`;

/** How long the marker takes to cross the screen and come back. */
const markerPeriod = 24 * beat * 2;

function paint(screen: Document, html: string): void {
  const page = new DOMParser().parseFromString(html, 'text/html');
  // A saved trace may be anyone's, and the policy does not cover a link that only looks up a name.
  for (const element of page.querySelectorAll('base, link, meta, script, iframe, object, embed'))
    element.remove();
  page.head.insertAdjacentHTML('afterbegin', defaults);
  screen.documentElement.replaceWith(screen.importNode(page.documentElement, true));
}

/** The painted page has no scripts, so counting by type finds the same element in the real one. */
function selectorFor(element: Element): string {
  const { id, localName, parentElement: parent } = element;
  if (id && element.ownerDocument.getElementById(id) === element) return `#${CSS.escape(id)}`;
  if (!parent || localName === 'body') return localName;
  const number =
    [...parent.children].filter((other) => other.localName === localName).indexOf(element) + 1;
  return `${selectorFor(parent)}>${CSS.escape(localName)}:nth-of-type(${number})`;
}

export function Screen({ shown: { run, scenario } }: { shown: Shown }): JSX.Element {
  const frame = useRef<HTMLIFrameElement>(null);
  const [screen, setScreen] = useState<Document | null>();
  const html = lastPaint(run, stepIndex.value);
  useLayoutEffect(() => {
    if (screen) paint(screen, html ?? '');
  }, [screen, html]);

  const freezes = useMemo(() => freezesOf(run), [run]);
  const drawn = lastFrame(run, stepIndex.value, now.value);
  const drawnAt = drawn?.started ?? 0;
  const freeze = freezes.find(
    ({ from, to }) => now.value - from >= beat && now.value <= to && drawnAt < to,
  );
  const frozenFor = freeze ? now.value - freeze.from : 0;
  const across = 1 - Math.abs(1 - (2 * (drawnAt % markerPeriod)) / markerPeriod);

  const click = ({ detail, offsetX, offsetY }: MouseEvent): void => {
    // The keyboard has no position, and clicks the first thing that looks clickable.
    const target =
      detail === 0
        ? screen?.querySelector('button, a, input')
        : screen?.elementFromPoint(offsetX, offsetY);
    addClick(target ? selectorFor(target) : 'body');
  };

  const status = freeze ? (
    <p class="frozen">
      <Icon name="frozen" /> Frozen {duration(frozenFor)}, {counted(framesIn(frozenFor), 'frame')}{' '}
      lost
    </p>
  ) : (
    <p class="aside">
      {drawn
        ? `frame at ${duration(drawnAt)}`
        : html === undefined
          ? 'no frame yet'
          : 'before the script'}
    </p>
  );
  return (
    <Panel name="screen" title="Screen" aside={status}>
      <div class="display" data-frozen={freeze !== undefined}>
        <iframe
          ref={frame}
          title="The page as it was last painted"
          sandbox="allow-same-origin"
          srcdoc={blank}
          inert
          onLoad={() => setScreen(frame.current?.contentDocument)}
        />
        {html === undefined && (
          <p class="unpainted">The page appears here when a frame paints it.</p>
        )}
        {isAnimated(scenario) && (
          <div class="track" title="The marker moves with each frame">
            <span class="marker" style={{ '--across': across }} />
          </div>
        )}
        <button
          type="button"
          class="glass"
          aria-label="Click the page at this moment"
          title="Click to add a real click at this moment (C)"
          onClick={click}
          onWheel={({ deltaX, deltaY }) => screen?.defaultView?.scrollBy(deltaX, deltaY)}
        />
      </div>
    </Panel>
  );
}
