// The user's edits, kept by the browser so that they survive a reload.
import type { Project } from '../model/start.ts';
import { canRun, start } from './page-data.ts';

type Draft = Pick<Project, 'files' | 'page'>;

// An edit of the user's own file lasts only as long as the tab, or tomorrow it would hide the file.
const store = (): Storage => (start.lessons && !start.follows ? localStorage : sessionStorage);
const keyOf = ({ entry }: Project): string => `glassloop:${entry}`;

export function withDraft(project: Project): Project {
  try {
    const draft: Draft | null = canRun
      ? JSON.parse(store().getItem(keyOf(project)) ?? 'null')
      : null;
    return draft ? { ...project, ...draft, edited: true } : project;
  } catch {
    return project;
  }
}

/** Returns false if the browser would not keep it. */
export function saveDraft(project: Project): boolean {
  const draft: Draft = { files: project.files, page: project.page };
  try {
    if (project.edited) store().setItem(keyOf(project), JSON.stringify(draft));
    else store().removeItem(keyOf(project));
    return true;
  } catch {
    return false;
  }
}
