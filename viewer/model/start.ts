// What a page is given to show, by src/cli/view/subject.cpp or by the page that exported it.
import { lessonsIn } from './lessons.ts';
import type { Host } from './reel.ts';

export interface Click {
  selector: string;
  at: number;
  /** `at` counts from the start of the run, and not from the page's load event. */
  fromStart?: boolean;
}

/** A script with the files round it. */
export interface Project {
  entry: string;
  /** A page that the user has given the script, from which a browser starts instead. */
  page?: string;
  files: Record<string, string>;
  title: string;
  /** Paragraphs. */
  account: string[];
  /** The part of the gallery that it is in. */
  group?: string;
  /** Without one, it runs on Node unless it needs a browser. */
  host?: Host;
  clicks: Click[];
  schedule?: string;
  lesson: boolean;
  edited?: boolean;
}

export interface Start {
  /** Its files are on the disk, where they may change. */
  follows?: boolean;
  /** The files of a folder. */
  lessons?: Record<string, string>;
  script?: { entry: string; text: string; host?: Host; schedule?: string };
  /** The name of the script whose saved trace is the recording "trace". */
  trace?: string;
  /** What was in the editor of the page that exported this one. */
  project?: Project;
  address?: string;
}

/** As the editor will hold it. */
const plain = (text: string): string => text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');

export function projectsOf({ lessons, script, trace = '', project }: Start): Project[] {
  if (project) return [project];
  if (lessons) {
    return lessonsIn(
      Object.fromEntries(Object.entries(lessons).map(([name, text]) => [name, plain(text)])),
    );
  }
  const { entry, text, ...rest } = script ?? { entry: trace };
  const files = text === undefined ? {} : { [entry]: plain(text) };
  return [{ entry, files, title: entry, account: [], clicks: [], lesson: false, ...rest }];
}
