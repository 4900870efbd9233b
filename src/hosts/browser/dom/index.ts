// The page: puts the DOM's parts together, and gives the window its globals.
import './mixins.ts';
import './missing.ts';
import { settings } from '../../native.ts';
import { Event } from '../../web/event.ts';
import { defineEventHandler, dispatching } from '../../web/event-target.ts';
import { expose } from '../../web/interfaces.ts';
import { queueTask, TaskType } from '../tasks.ts';
import { Attr, DOMStringMap, DOMTokenList, NamedNodeMap } from './attribute-views.ts';
import { reactions } from './changes.ts';
import { CharacterData, Comment, Text } from './character-data.ts';
import { checkClicks, scheduleClicks } from './clicks.ts';
import { fireAt } from './dispatch.ts';
import { Document, DocumentFragment, DocumentType, HTMLDocument } from './document.ts';
import { Element } from './element.ts';
import { globalHandlers, setHandlerAttribute } from './handlers.ts';
import { elementClasses } from './html-elements.ts';
import { HTMLCollection, NodeList } from './lists.ts';
import { loadPage, loadScript } from './loading.ts';
import { Location, location, navigate } from './location.ts';
import { MutationObserver, MutationRecord } from './mutation-observer.ts';
import { Node } from './node.ts';
import { prepareScript } from './script-elements.ts';
import { CSSStyleDeclaration } from './style.ts';
import { documentNode, isHtml } from './tree.ts';
import { eventClasses } from './ui-events.ts';
import { mixIn, wrap } from './wrappers.ts';

export { windowProperties } from './ids.ts';

reactions.script = prepareScript;
reactions.attribute = (node, name, value) => {
  if (name.startsWith('on')) setHandlerAttribute(node, name, value);
  else if (name === 'src' && isHtml(node, 'script')) prepareScript(node);
  else if (name === 'open' && isHtml(node, 'details')) {
    queueTask(TaskType.event, () => fireAt(node, new Event('toggle')));
  }
};

mixIn([Document, Element], globalHandlers);
for (const [name, handler] of Object.entries(Object.getOwnPropertyDescriptors(globalHandlers))) {
  if (!(name in globalThis)) Object.defineProperty(globalThis, name, handler);
}
for (const type of ['hashchange', 'pageshow']) defineEventHandler(globalThis, type);

Object.defineProperties(globalThis, {
  document: { value: wrap(documentNode), enumerable: true },
  location: { get: () => location, set: (address) => navigate(`${address}`), enumerable: true },
  event: {
    get: () => dispatching.event,
    set: (event) => expose({ event }),
    enumerable: true,
    configurable: true,
  },
});
expose({
  ...elementClasses,
  ...eventClasses,
  Attr,
  CSSStyleDeclaration,
  CharacterData,
  Comment,
  DOMStringMap,
  DOMTokenList,
  Document,
  DocumentFragment,
  DocumentType,
  Element,
  HTMLCollection,
  HTMLDocument,
  Location,
  MutationObserver,
  MutationRecord,
  NamedNodeMap,
  Node,
  NodeList,
  Text,
  parent: globalThis,
  top: globalThis,
});

export function openPage(): void {
  checkClicks();
  scheduleClicks('start');
  if (/\.html?$/i.test(settings.name)) loadPage();
  else loadScript();
}
