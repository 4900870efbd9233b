/** fetch_natives.cpp */
export interface FetchNatives {
  readBytes(path: string): ArrayBuffer | undefined;
  /**
   * `headers` has a line for each. The listener hears an `HttpNews` in a task, with no bytes if
   * there is no memory for them. In the simulated world nothing starts, and there is no number.
   */
  startTransfer(
    url: string,
    method: string,
    headers: Uint8Array,
    body: Uint8Array | undefined,
    listener: (kind: number, bytes: ArrayBuffer | undefined) => void,
  ): number | undefined;
  abortTransfer(transfer: number): void;
}
