// What a page has and we lack. Each says so when it is used, where it would otherwise be undefined.
import { lacking } from '../../library/index.ts';
import { Document } from './document.ts';
import { Element } from './element.ts';
import { words } from './tree.ts';
import { eventClasses } from './ui-events.ts';

const needsLayout = ', which needs layout,';

function refuseCalls(holder: object, names: string, reason = ''): void {
  for (const name of words(names)) {
    const value = lacking(name + reason);
    Object.defineProperty(holder, name, { value, writable: true, configurable: true });
  }
}

function refuseReads(holder: object, names: string, reason = ''): void {
  for (const name of words(names)) {
    const get = lacking(name + reason);
    // A script's own global may have the same name.
    const replace = (value: unknown): unknown =>
      Object.defineProperty(holder, name, { value, writable: true });
    const set = holder === globalThis ? replace : get;
    Object.defineProperty(holder, name, { get, set, configurable: true });
  }
}

refuseReads(
  Element.prototype,
  `clientWidth clientHeight clientTop clientLeft offsetWidth offsetHeight offsetTop offsetLeft
  offsetParent scrollWidth scrollHeight scrollTop scrollLeft`,
  needsLayout,
);
refuseCalls(
  Element.prototype,
  'getBoundingClientRect getClientRects checkVisibility scroll scrollTo scrollBy scrollIntoView',
  needsLayout,
);
refuseCalls(
  Element.prototype,
  'animate attachShadow getAnimations getAttributeNS setAttributeNS requestFullscreen showPopover',
);
refuseReads(eventClasses.MouseEvent.prototype, 'offsetX offsetY', needsLayout);
refuseCalls(Document.prototype, 'elementFromPoint elementsFromPoint', needsLayout);
refuseCalls(
  Document.prototype,
  `open close createRange createTreeWalker createNodeIterator createProcessingInstruction getSelection
  startViewTransition`,
);
refuseReads(Document.prototype, 'cookie fonts implementation styleSheets');
refuseReads(globalThis, 'innerWidth innerHeight scrollX scrollY devicePixelRatio', needsLayout);
refuseCalls(globalThis, 'getComputedStyle matchMedia scrollTo scrollBy', needsLayout);
refuseCalls(globalThis, 'alert confirm prompt');
