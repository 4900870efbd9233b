// https://webidl.spec.whatwg.org/#idl-DOMException
import { provide } from '../library/index.ts';
import { isNode } from '../native.ts';
import { defineConstants, dictionary, isObject, shapeInterfaces } from './interfaces.ts';

// A name and its constant, in the order of their legacy codes. Some codes have lost their name.
const legacy = `IndexSize:INDEX_SIZE :DOMSTRING_SIZE HierarchyRequest:HIERARCHY_REQUEST
  WrongDocument:WRONG_DOCUMENT InvalidCharacter:INVALID_CHARACTER :NO_DATA_ALLOWED
  NoModificationAllowed:NO_MODIFICATION_ALLOWED NotFound:NOT_FOUND NotSupported:NOT_SUPPORTED
  InUseAttribute:INUSE_ATTRIBUTE InvalidState:INVALID_STATE Syntax:SYNTAX
  InvalidModification:INVALID_MODIFICATION Namespace:NAMESPACE InvalidAccess:INVALID_ACCESS
  :VALIDATION TypeMismatch:TYPE_MISMATCH Security:SECURITY Network:NETWORK Abort:ABORT
  URLMismatch:URL_MISMATCH QuotaExceeded:QUOTA_EXCEEDED Timeout:TIMEOUT
  InvalidNodeType:INVALID_NODE_TYPE DataClone:DATA_CLONE`
  .split(/\s+/)
  .map((entry) => entry.split(':'));

export let isDOMException: (value: unknown) => value is DOMException;

export class DOMException extends Error {
  readonly #name: string;
  readonly #message: string;

  static {
    isDOMException = (value) => isObject(value) && #name in value;
  }

  constructor(message: unknown = '', options: unknown = 'Error') {
    super();
    this.#message = `${message}`;
    const hasOptions = isNode && isObject(options);
    this.#name = `${hasOptions ? options.name : options}`;
    if (hasOptions && 'cause' in options) {
      Object.defineProperty(this, 'cause', {
        value: options.cause,
        writable: true,
        configurable: true,
      });
    }
  }

  override get name(): string {
    return this.#name;
  }

  override get message(): string {
    return this.#message;
  }

  get code(): number {
    return legacy.findIndex(([name]) => name !== '' && `${name}Error` === this.#name) + 1;
  }
}

export class QuotaExceededError extends DOMException {
  readonly #amounts: Record<string, unknown>;

  constructor(message: unknown = '', options: unknown = undefined) {
    super(message, 'QuotaExceededError');
    this.#amounts = { ...dictionary(options) };
  }

  get quota(): unknown {
    return this.#amounts.quota ?? null;
  }

  get requested(): unknown {
    return this.#amounts.requested ?? null;
  }
}

shapeInterfaces(DOMException, QuotaExceededError);
defineConstants(
  DOMException,
  Object.fromEntries(legacy.map(([, name], i) => [`${name}_ERR`, i + 1])),
);
provide('binding:messaging', () => ({ DOMException, QuotaExceededError }));
