// Makes a job's card fly from where it was to where it is.
import { playing, reducedMotion, speed } from '../../state/playback.ts';

interface Seat {
  box: DOMRect;
  panel: Element | null;
}

let seats = new Map<string, Seat>();
let lastMove = 0;

/** A copy flies, since each panel clips what leaves it. */
function fly(card: HTMLElement, from: DOMRect, to: DOMRect, duration: number): void {
  const ghost = card.cloneNode(true) as HTMLElement;
  ghost.removeAttribute('data-job');
  ghost.classList.add('ghost');
  ghost.inert = true;
  document.body.append(ghost);
  const at = ({ left, top, width }: DOMRect): Keyframe => ({
    translate: `${left}px ${top}px`,
    width: `${width}px`,
  });
  ghost.animate([at(from), at(to)], { duration, easing: 'cubic-bezier(.3, 0, .2, 1)' }).onfinish =
    () => ghost.remove();
  card.animate({ opacity: [0, 0] }, duration);
}

/** Call it when the machine has been drawn. Only a move to a nearby step is animated. */
export function moveCards(machine: HTMLElement, isNearby: boolean): void {
  for (const ghost of document.querySelectorAll('.ghost')) ghost.remove();
  const hurried = performance.now() - lastMove < 120;
  lastMove = performance.now();
  const duration = 420 / (playing.peek() ? Math.max(speed.peek(), 1) : 1);
  const cards = [...machine.querySelectorAll<HTMLElement>('[data-job]')];
  for (const card of cards) for (const animation of card.getAnimations()) animation.cancel();
  const before = seats;
  seats = new Map(
    cards.map((card) => [
      card.dataset.job as string,
      { box: card.getBoundingClientRect(), panel: card.parentElement },
    ]),
  );
  if (!isNearby || hurried || reducedMotion.matches) return;

  // A new job comes out of the code that is running.
  const maker = machine.querySelector('.stack .frame')?.getBoundingClientRect();
  for (const card of cards) {
    const { box, panel } = seats.get(card.dataset.job as string) as Seat;
    const old = before.get(card.dataset.job as string);
    const from = old?.box ?? maker;
    if (!from || card.closest('.worker')?.contains(old?.panel ?? null) === false) {
      card.animate({ opacity: [0, 1] }, duration);
    } else if (old?.panel !== panel) {
      fly(card, from, box, duration);
    } else if (from.left !== box.left || from.top !== box.top) {
      const translate = [`${from.left - box.left}px ${from.top - box.top}px`, '0 0'];
      card.animate({ translate }, { duration, easing: 'ease-out' });
    }
  }
}
