import { nodeFacts } from '../library/stand-ins.ts';
import { internal, refuseConstruction, shapeInterfaces } from '../web/interfaces.ts';
import { machine } from './machine.ts';

export class Navigator {
  constructor(key: unknown = undefined) {
    refuseConstruction(key);
  }

  get hardwareConcurrency(): number {
    return machine().cores();
  }
  get language(): string {
    return new Intl.Collator().resolvedOptions().locale;
  }
  get languages(): readonly string[] {
    return Object.freeze([this.language]);
  }
  get platform(): string {
    return `Linux ${nodeFacts.arch === 'x64' ? 'x86_64' : nodeFacts.arch}`;
  }
  get userAgent(): string {
    return `Node.js/${Number.parseInt(nodeFacts.versions.node, 10)}`;
  }
}

export const navigator: Navigator = new Navigator(internal);

shapeInterfaces(Navigator);
