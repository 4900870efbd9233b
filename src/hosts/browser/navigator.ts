// https://html.spec.whatwg.org/multipage/system-state.html#the-navigator-object
// The values are fixed, so that a run does not depend on the machine.
import { internal, refuseConstruction, shapeInterfaces } from '../web/interfaces.ts';

const appVersion = '5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Glassloop';

const facts = {
  appCodeName: 'Mozilla',
  appName: 'Netscape',
  appVersion,
  hardwareConcurrency: 4,
  language: 'en-US',
  languages: Object.freeze(['en-US', 'en']),
  onLine: true,
  platform: 'Linux x86_64',
  product: 'Gecko',
  userAgent: `Mozilla/${appVersion}`,
};

class Navigator {
  constructor(key: unknown = undefined) {
    refuseConstruction(key);
  }
}

for (const [name, value] of Object.entries(facts)) {
  Object.defineProperty(Navigator.prototype, name, { get: () => value, configurable: true });
}
shapeInterfaces(Navigator);

export const navigatorGlobals: object = { Navigator, navigator: new Navigator(internal) };
