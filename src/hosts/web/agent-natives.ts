// What agent_natives.cpp provides. An end is this agent's number for one end of a channel.
export interface AgentNatives {
  /** Takes `control` from this agent. Gives the worker's id, or zero if there can be no more. */
  startWorker(name: string, control: number, memoryLimit: number): number;
  stopWorker(id: number): void;
  /** Gives the exit code, or nothing if it ran out of memory. */
  joinWorker(id: number): number | undefined;
  openChannel(): [number, number];
  subscribe(name: string): number;
  isHeard(end: number): boolean;
  /** Sends what was last packed, or with `back` returns it to the front of the end's own queue. */
  send(end: number, hostObjects: string, ports: number[], back: boolean): void;
  sendText(end: number, text: string): void;
  countLetters(end: number): number;
  /** Makes the next letter ready to unpack, or gives it if it is only text. */
  receive(end: number): string | [hostObjects: string, ports: number[]] | undefined;
  isDrained(end: number): boolean;
  closeEnd(end: number): void;
  /** Gives 0 for woken, 1 for not equal, 2 for timed out, and 3 if it left `promise` waiting. */
  futexWait(
    view: ArrayBufferView,
    byteOffset: number,
    expected: number | bigint,
    milliseconds: number,
    promise: number,
  ): number;
  futexNotify(view: ArrayBufferView, byteOffset: number, count: number): number;
  shareMemory(): void;
  stopAfterTask(): void;
}
