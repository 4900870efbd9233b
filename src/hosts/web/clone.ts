// Structured clone and transfer. V8 copies the language's values; this adds the hosts' objects.
import { type Exports, provide, SafeSet, types, unsupported } from '../library/index.ts';
import { privateSymbols } from '../library/util-binding.ts';
import { isNode, native, settings } from '../native.ts';
import { type BlobParts, cloneMethod, copyBlob, describeBlob, restoreMethod } from './blob.ts';
import { DOMException, isDOMException } from './dom-exception.ts';
import type { End } from './end.ts';
import {
  badArgument,
  dictionary,
  isObject,
  isPlatformObject,
  requireArguments,
  wrongType,
} from './interfaces.ts';
import { notPlain, plainCopy, plainJson } from './plain-copy.ts';
import { withoutProbes } from './watch.ts';

export const transfer: unique symbol = Symbol('transfer');

export interface Move {
  readonly end: End;
  readonly copy: object;
  /** Empties the original. A clone that fails never gets this far. */
  leave(): void;
  /** Brings the copy to life. */
  arrive(): void;
}

export interface Transferable {
  /** Gives nothing if the object has already gone. */
  [transfer](): Move | undefined;
}

export interface Message {
  readonly data: unknown;
  readonly moves: Pick<Move, 'copy' | 'arrive'>[];
  /** For a trace, if it came from another agent. */
  id?: number;
  /** It could not be deserialised, and `data` is the error. */
  unreadable?: boolean;
}

/** Call when the message is delivered. Gives the ports that came with it. */
export function receivePorts({ moves, id }: Message): object[] {
  if (id) settings.watch?.message(false, id);
  if (moves.length === 0) return none;
  return moves.map((move) => {
    move.arrive();
    return move.copy;
  });
}

const untransferable = privateSymbols.untransferable_object_private_symbol;
const uncloneable = native.privateSymbol('uncloneable');
const copiedByHost = native.privateSymbol('copied by the host');
const uncloneableOnNode = new SafeSet([
  'FormData',
  'Headers',
  'MessageEvent',
  'Request',
  'Response',
]);
const transferMethod = Symbol('messaging_transfer_symbol');
const none: never[] = [];
// Until one is, V8 need not ask about plain objects.
let plainObjectMarked = false;

export function markAsUncloneable(value: unknown): void {
  if (!isObject(value)) return;
  value[uncloneable] = true;
  plainObjectMarked ||= Object.getPrototypeOf(value) === Object.prototype;
}

let record: object | undefined;

/** For process.env, whose copy is a plain object. */
export function cloneAsRecord(object: object): void {
  record = object;
}

export const isMarkedAsUntransferable = (value: unknown): boolean =>
  isObject(value) && value[untransferable] !== undefined;

/** A host object that is copied, as JSON. */
export type Parts =
  [message: string, name: string, stack: unknown] | BlobParts | { record: object };

export function copyFrom(parts: Parts): object {
  if (!Array.isArray(parts)) return 'record' in parts ? parts.record : copyBlob(parts);
  const [message, name, stack] = parts;
  return Object.assign(new DOMException(message, name), { stack });
}

interface Packed {
  /** In the order that the bytes number them. A number is an index into `moves`. */
  hostObjects: (number | Parts)[];
  moves: Move[];
}

const mayBePlain = (value: unknown, transfers: unknown[]): boolean =>
  transfers.length === 0 && !(plainObjectMarked && isObject(value));

/** A message for another agent as JSON, if it is small and that loses nothing. */
export const packAsJson = (value: unknown, transfers: unknown[]): string | undefined =>
  mayBePlain(value, transfers) ? plainJson(value) : undefined;

/** `operation` names the method in Chromium's messages. */
export function cloneMessage(value: unknown, transfers: unknown[], operation: string): Message {
  const copy = mayBePlain(value, transfers) ? plainCopy(value) : notPlain;
  if (copy !== notPlain) return { data: copy, moves: none };
  const { hostObjects, moves } = pack(value, transfers, operation);
  const copies =
    hostObjects.length > 0
      ? hostObjects.map((item) => (typeof item === 'number' ? moves[item].copy : copyFrom(item)))
      : none;
  return { data: native.unpack(copies), moves };
}

type Fault = 'invalid' | `${'repeated' | 'detached'}${'Buffer' | 'Port'}`;

/** Each host's words for what is wrong with an item of a transfer list. */
const faults: Record<Fault, (index: number) => string> = isNode
  ? {
      invalid: () => 'Found invalid object in transferList.',
      repeatedBuffer: () => 'Transfer list contains duplicate ArrayBuffer',
      repeatedPort: () => 'Transfer list contains duplicate MessagePort',
      detachedBuffer: () => 'An ArrayBuffer is detached and could not be cloned',
      detachedPort: () => 'MessagePort in transfer list is already detached',
    }
  : {
      invalid: (at) => `Value at index ${at} does not have a transferable type.`,
      repeatedBuffer: (at) =>
        `ArrayBuffer at index ${at} is a duplicate of an earlier ArrayBuffer.`,
      repeatedPort: (at) => `Message port at index ${at} is a duplicate of an earlier port.`,
      detachedBuffer: (at) => `ArrayBuffer at index ${at} is already detached.`,
      detachedPort: (at) => `Port at index ${at} is already neutered.`,
    };

/** Serialises a value, which C++ holds until it is unpacked or sent, and detaches `transfers`. */
export function pack(value: unknown, transfers: unknown[], operation: string): Packed {
  const refuse = (reason: string): never => {
    const message = withoutProbes(reason);
    throw new DOMException(
      isNode ? message : `Failed to execute ${operation}: ${message}`,
      'DataCloneError',
    );
  };
  const buffers: ArrayBuffer[] = [];
  const moves: Move[] = [];
  const moving = transfers.length > 0 ? new Map<object, number>() : undefined;
  for (let index = 0; index < transfers.length; index++) {
    const item: Exports = transfers[index];
    const isBuffer = types.isArrayBuffer(item);
    if (isMarkedAsUntransferable(item)) refuse('Cannot transfer object of unsupported type.');
    if (item?.[transferMethod]) throw unsupported(`Transferring a ${native.constructorName(item)}`);
    if (!isBuffer && !item?.[transfer]) refuse(faults.invalid(index));
    if (moving?.has(item) || buffers.includes(item))
      refuse(isBuffer ? faults.repeatedBuffer(index) : faults.repeatedPort(index));
    if (!isBuffer) {
      moving?.set(item, moves.length);
      moves.push(item[transfer]() ?? refuse(faults.detachedPort(index)));
    } else if (item.detached) refuse(faults.detachedBuffer(index));
    else buffers.push(item);
  }

  const describe = (object: Exports): number | Parts | undefined => {
    if (object[transfer] || (isNode && object[transferMethod])) {
      return (
        moving?.get(object) ??
        refuse(
          isNode
            ? 'Object that needs transfer was found in message but not listed in transferList'
            : 'A MessagePort could not be cloned because it was not transferred.',
        )
      );
    }
    if (object === record) return { record: { ...object } };
    if (isDOMException(object)) return [object.message, object.name, object.stack];
    const blob = object[copiedByHost] && !object[uncloneable] && describeBlob(object);
    if (blob) return blob;
    if (isNode) {
      const refused =
        object[uncloneable] ||
        object[copiedByHost] ||
        (isPlatformObject(object) && uncloneableOnNode.has(object[Symbol.toStringTag]));
      return refused ? refuse('Cannot clone object of unsupported type.') : undefined;
    }
    if (object[uncloneable] || isPlatformObject(object)) {
      refuse(`${native.constructorName(object)} object could not be cloned.`);
    }
    return undefined;
  };

  const hostObjects: Packed['hostObjects'] = [];
  const number = (object: object): number | undefined => {
    const description = describe(object);
    return description === undefined ? undefined : hostObjects.push(description) - 1;
  };
  native.pack(value, buffers, number, refuse, plainObjectMarked);
  for (const move of moves) move.leave();
  return { hostObjects, moves };
}

const isIterable = (value: unknown): value is Iterable<unknown> =>
  isObject(value) && Symbol.iterator in value;

/** The transfer list of `postMessage`, which comes as a list or in an options object. */
export function transferList(options: unknown, mayBeList = true): unknown[] {
  if (options === undefined) return none;
  if (!isNode && isObject(options) && options.includeUserActivation)
    throw unsupported('The includeUserActivation option');
  const isList = mayBeList && (isObject(options) ? Symbol.iterator in options : options !== null);
  const list = isList ? options : dictionary(options).transfer;
  if (list === undefined) return none;
  if (!isIterable(list)) {
    if (!isNode || !mayBeList) throw wrongType('options.transfer', 'Iterable', list);
    const name = isList ? 'transferList' : 'options.transfer';
    throw badArgument(`Optional ${name} argument must be an iterable`);
  }
  const items = [...list];
  if (!items.every(isObject)) throw wrongType('options.transfer', 'Iterable', list);
  return items;
}

export function structuredClone(...parameters: [value: unknown, options?: unknown]): unknown {
  requireArguments(parameters.length, 'value');
  const message = cloneMessage(
    parameters[0],
    transferList(parameters[1], false),
    "'structuredClone' on 'Window'",
  );
  receivePorts(message);
  return message.data;
}

provide('internal/worker/js_transferable', () => ({
  kClone: cloneMethod,
  kDeserialize: restoreMethod,
  kTransfer: transferMethod,
  kTransferList: Symbol('messaging_transfer_list_symbol'),
  markTransferMode(object: Exports, cloneable: boolean): void {
    if (cloneable) object[copiedByHost] = true;
    else markAsUncloneable(object);
  },
  structuredClone,
}));
