// What V8 adds to the language, and the packages that come with no types.

interface ErrorConstructor {
  captureStackTrace(holder: object, above?: unknown): void;
  stackTraceLimit: number;
}

declare module 'tr46';
declare module 'whatwg-url';
declare module 'whatwg-url/*';
