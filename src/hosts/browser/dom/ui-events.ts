// The classes of event that input and a page's life make. With no geometry, positions are as given.
import { type Exports, SafeWeakMap } from '../../library/index.ts';
import { Event, initialize } from '../../web/event.ts';
import { shapeInterfaces } from '../../web/interfaces.ts';

export type EventClass = new (...parameters: [type: unknown, init?: Exports]) => Event;

const inits = new SafeWeakMap<object, Exports>();

function convert(given: unknown, usual: unknown): unknown {
  if (given === undefined) return usual;
  if (typeof usual === 'number') return Number(given);
  if (typeof usual === 'string') return `${given}`;
  return typeof usual === 'boolean' ? !!given : given;
}

/** A subclass with read-only fields, which have the types of their defaults. */
function eventClass(name: string, Base: EventClass, defaults: object): EventClass {
  const fields = Object.entries(defaults);
  const Class = class extends Base {
    constructor(...parameters: [type: unknown, init?: Exports]) {
      super(...parameters);
      const values = inits.get(this) ?? Object.create(null);
      for (const [key, usual] of fields) values[key] = convert(parameters[1]?.[key], usual);
      if ((values.view ?? globalThis) !== globalThis)
        throw new TypeError(`Failed to construct '${name}': The 'view' member is not a Window.`);
      inits.set(this, values);
    }
  };
  Object.defineProperty(Class, 'name', { value: name });
  for (const [key] of fields) {
    Object.defineProperty(Class.prototype, key, {
      configurable: true,
      get(): unknown {
        return inits.get(this)[key];
      },
    });
  }
  shapeInterfaces(Class);
  return Class;
}

/** The old way to fill an event in. After the three of `initEvent` come `fields`, in order. */
function defineInit(Class: EventClass, fields: string): void {
  const name = `init${Class.name}`;
  Class.prototype[name] = function (this: Event, ...parameters: unknown[]): void {
    if (!initialize(this, parameters)) return;
    const values = inits.get(this);
    const usual = inits.get(new Class(''));
    for (const [i, key] of fields.split(' ').entries())
      values[key] = convert(parameters[3 + i], usual[key]);
  };
}

const modifiers = { altKey: false, ctrlKey: false, metaKey: false, shiftKey: false };

const UIEvent = eventClass('UIEvent', Event, { view: null, detail: 0 });
const MouseEvent = eventClass('MouseEvent', UIEvent, {
  ...modifiers,
  button: 0,
  buttons: 0,
  clientX: 0,
  clientY: 0,
  screenX: 0,
  screenY: 0,
  relatedTarget: null,
});

export const eventClasses = {
  UIEvent,
  MouseEvent,
  PointerEvent: eventClass('PointerEvent', MouseEvent, {
    pointerId: 0,
    pointerType: '',
    isPrimary: false,
  }),
  FocusEvent: eventClass('FocusEvent', UIEvent, { relatedTarget: null }),
  KeyboardEvent: eventClass('KeyboardEvent', UIEvent, {
    ...modifiers,
    key: '',
    code: '',
    keyCode: 0,
    charCode: 0,
    which: 0,
    location: 0,
    repeat: false,
    isComposing: false,
  }),
  WheelEvent: eventClass('WheelEvent', MouseEvent, {
    deltaX: 0,
    deltaY: 0,
    deltaZ: 0,
    deltaMode: 0,
  }),
  TouchEvent: eventClass('TouchEvent', UIEvent, {
    ...modifiers,
    touches: [],
    targetTouches: [],
    changedTouches: [],
  }),
  CompositionEvent: eventClass('CompositionEvent', UIEvent, { data: '' }),
  InputEvent: eventClass('InputEvent', UIEvent, { data: null, inputType: '' }),
  SubmitEvent: eventClass('SubmitEvent', Event, { submitter: null }),
  HashChangeEvent: eventClass('HashChangeEvent', Event, { oldURL: '', newURL: '' }),
  PageTransitionEvent: eventClass('PageTransitionEvent', Event, { persisted: false }),
};

const keys = 'ctrlKey altKey shiftKey metaKey';
defineInit(UIEvent, 'view detail');
defineInit(MouseEvent, `view detail screenX screenY clientX clientY ${keys} button relatedTarget`);
defineInit(eventClasses.KeyboardEvent, `view key location ${keys}`);
