/** fetch_natives.cpp */
export type FetchNatives = Record<never, never>;
