import { formatDistanceToNow } from 'date-fns';
import type { ProjectState } from '$shared/project';

const KEPT = 'Your work is kept as it happens, and Start offers it again after a crash or a restart.';

const COPIES = {
  downloaded: {
    label: 'Downloaded',
    help: 'A copy went to your browser’s downloads. Later changes will not be saved to it.',
  },
  uploaded: {
    label: 'Copy',
    help: 'A browser hands over only a copy of a file, so changes will not be saved to the one that you chose.',
  },
};

/** How a project stands to its file, in a word or two and then in full. Null for a table that is only being looked at. */
export function savedState(project: ProjectState): { label: string; help: string } | null {
  const { file, unsaved, copy, saving, keepingError } = project;
  const kept = keepingError === null ? ` ${KEPT}` : '';
  if (saving) return { label: 'Saving…', help: 'You can go on working.' };
  if (copy) return COPIES[copy];
  if (file === null) return unsaved ? { label: 'Not saved', help: `It has no project file to save to.${kept}` } : null;
  if (unsaved) return { label: 'Edited', help: `It has changed since it was saved to ${file}.${kept}` };
  return { label: 'Saved', help: `All of it is in ${file}.` };
}

export function windowTitle(project: ProjectState | null, fileName?: string): string {
  if (!project) return fileName ? `${fileName} – Coppice` : 'Coppice';
  const mark = project.unsaved ? (project.file === null ? ' (not saved)' : ' (edited)') : '';
  return `${project.name}${mark} – Coppice`;
}

/** "5 minutes ago", or "in 12 days". */
export const fromNow = (time: string): string => formatDistanceToNow(time, { addSuffix: true });
