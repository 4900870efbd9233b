// https://html.spec.whatwg.org/multipage/webappapis.html#event-handler-attributes
import { apply, unmetered } from '../../library/index.ts';
import { type Callback, native } from '../../native.ts';
import { defineEventHandler } from '../../web/event-target.ts';
import { compiling } from '../../web/stack.ts';
import { compileInline, offsetOfAttribute } from './inline-code.ts';
import { isHtml, type TreeNode, words } from './tree.ts';
import { wrap } from './wrappers.ts';

/** The `on` properties that elements, the document and the window all have. */
export const globalHandlers: object = {};
for (const type of words(`abort animationend blur change click contextmenu dblclick error focus input
  keydown keypress keyup load mousedown mouseenter mouseleave mousemove mouseout mouseover mouseup
  pointercancel pointerdown pointerenter pointerleave pointermove pointerout pointerover pointerup
  reset resize scroll select submit toggle transitionend wheel`)) {
  defineEventHandler(globalHandlers, type);
}

/** On the body, these stand for the window's. */
export const windowHandlers: string[] = words(`onblur onerror onfocus onhashchange onload onmessage
  onmessageerror onpageshow onrejectionhandled onresize onscroll onunhandledrejection`);

/** It is compiled when it is first called, which is when a browser reports a syntax error. */
function handlerFrom(name: string, code: string, onWindow: boolean): Callback {
  const parameters =
    onWindow && name === 'onerror' ? ['event', 'source', 'lineno', 'colno', 'error'] : ['event'];
  const compile = (text: string, file: string): Callback =>
    unmetered(() => compiling(() => native.compileFunction(text, file, parameters)));
  const scope = onWindow ? '{' : 'with(document)with(this){';
  let compiled: Callback | undefined;
  return function (...given) {
    if (!compiled) {
      compiled = () => {};
      compiled = compileInline(compile, `${code}\n}`, offsetOfAttribute(name, code), scope);
    }
    return apply(compiled, this, given);
  };
}

export function setHandlerAttribute(node: TreeNode, name: string, code: string | undefined): void {
  const onWindow = isHtml(node, 'body') && windowHandlers.includes(name);
  if (!onWindow && !Object.hasOwn(globalHandlers, name)) return;
  Reflect.set(wrap(node), name, code === undefined ? null : handlerFrom(name, code, onWindow));
}
