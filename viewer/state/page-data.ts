// The data that follows the page, as src/cli/view/subject.cpp writes it.
import type { Start } from '../model/start.ts';

interface PageData {
  /** There is a server to ask for runs. */
  live: boolean;
  /** The keys of the reels that follow. */
  recorded: string[];
  start: Start;
}

const [head, ...reels] = document.querySelectorAll('script[type="application/json"]');
const data: PageData = JSON.parse(head.textContent);

export const { start } = data;
export const hasServer = data.live;
/** Whether any run can be made, and not only those that were recorded. */
export const canRun = data.live && start.trace === undefined;

export const recordings = new Map(data.recorded.map((key, index) => [key, reels[index]]));
