import type { ProjectState } from '$shared/project';

const KEPT = 'Your work is kept on this computer as it happens, and Start offers it again after a crash or a restart.';

/** How a project stands to its file, in a word or two and then in full. */
export function savedState({ file, unsaved, saving, keepingError }: ProjectState): { label: string; help: string } {
  const kept = keepingError === null ? ` ${KEPT}` : '';
  if (saving) return { label: 'Saving…', help: 'You can go on working.' };
  if (file === null) return { label: 'Not saved', help: `It has no project file to save to yet.${kept}` };
  if (unsaved) return { label: 'Edited', help: `It has changed since it was saved to ${file}.${kept}` };
  return { label: 'Saved', help: `All of it is in ${file}.` };
}

export function windowTitle(project: ProjectState | null, fileName?: string): string {
  if (!project) return fileName ? `${fileName} – Coppice` : 'Coppice';
  const mark = project.file === null ? ' (not saved)' : project.unsaved ? ' (edited)' : '';
  return `${project.name}${mark} – Coppice`;
}
