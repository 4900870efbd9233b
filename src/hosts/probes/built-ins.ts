// Methods taken before the script runs, which it cannot then patch or watch.
const { apply } = Reflect;

// biome-ignore lint/suspicious/noExplicitAny: a method of any built-in
export type Loose = (...parameters: any[]) => any;
export const unbound =
  (method: Loose): Loose =>
  (receiver, first, second) =>
    apply(method, receiver, [first, second]);

export const slice = unbound(String.prototype.slice);
export const indexOf = unbound(String.prototype.indexOf);
export const lastIndexOf = unbound(String.prototype.lastIndexOf);
