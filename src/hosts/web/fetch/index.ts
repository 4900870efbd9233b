/** The globals of fetch, for a window and for a worker. */
export const fetchGlobals: Record<string, unknown> = {};
