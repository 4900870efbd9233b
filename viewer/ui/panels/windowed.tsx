// A list of any length, of which only the rows near one are in the page.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { withCommas } from '../../model/words.ts';
import { scrollable } from '../parts.tsx';

const stride = 20;

interface Props {
  label: string;
  count: number;
  /** The row to keep in view. */
  focus: number;
  row(index: number): JSX.Element;
}

export function Windowed({ label, count, focus, row }: Props): JSX.Element {
  const page = Math.floor(Math.max(focus, 0) / stride);
  const [wider, setWider] = useState({ page, before: 0, after: 0 });
  const { before, after } = wider.page === page ? wider : { before: 0, after: 0 };
  const from = Math.max((page - 1) * stride - before, 0);
  const to = Math.min((page + 2) * stride + after, count);
  const list = useRef<HTMLDivElement>(null);

  // `scrollIntoView` would also scroll the page, on a phone.
  useLayoutEffect(() => {
    const box = list.current as HTMLElement;
    const item = box.querySelector('ol')?.children[focus - from] as HTMLElement | undefined;
    if (!item) return;
    const margin = Math.max(Math.min((box.clientHeight - item.offsetHeight) / 2, 44), 0);
    const least = item.offsetTop + item.offsetHeight + margin - box.clientHeight;
    box.scrollTop = Math.min(Math.max(box.scrollTop, least), item.offsetTop - margin);
  }, [focus, count]);

  return (
    <div class="windowed" ref={list} {...scrollable(label)}>
      {from > 0 && (
        <button
          type="button"
          class="link"
          onClick={() => setWider({ page, before: before + 200, after })}
        >
          {withCommas(from)} earlier
        </button>
      )}
      <ol>{Array.from({ length: to - from }, (_, offset) => row(from + offset))}</ol>
      {to < count && (
        <button
          type="button"
          class="link"
          onClick={() => setWider({ page, before, after: after + 200 })}
        >
          {withCommas(count - to)} later
        </button>
      )}
    </div>
  );
}
