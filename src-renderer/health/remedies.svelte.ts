import type { Design } from '$shared/analysis';
import type { Finding, Remedy } from '$shared/health';
import type { Step } from '$shared/shaping';
import { addSteps, currentSteps, putStep } from '../data/steps/steps';
import { editDesign } from '../edits';
import { app, attempt } from '../store.svelte';

/** A remedy, with the design that it changed. Undoing it restores only its own parts, so any order will do. */
interface Applied {
  finding: Finding;
  remedy: Remedy;
  before: Design;
  /** Of the file that it was applied to. */
  fingerprint: string;
}

let applied = $state.raw<Applied[]>([]);

const placeOf = (step: Step): number =>
  currentSteps().findLastIndex((own) => JSON.stringify(own) === JSON.stringify(step));

/** The user may have taken it back by other means. */
function isInForce({ finding, remedy: { role, step, test }, fingerprint }: Applied): boolean {
  if (fingerprint !== app.data?.summary?.fingerprint) return false;
  if (step) return placeOf(step) >= 0;
  if (test) return app.design.test.kind === test.kind;
  return app.design.roles.some((own) => own.role === role && finding.columns.includes(own.name));
}

export const appliedRemedies = (): Applied[] => applied.filter(isInForce);

/** The present roles, with `roles` in place of those of `columns`. */
function withRoles(columns: string[], roles: Design['roles']): Design['roles'] {
  const names = new Set(columns);
  return [...app.design.roles.filter(({ name }) => !names.has(name)), ...roles.filter(({ name }) => names.has(name))];
}

export function applyRemedy(finding: Finding): Promise<void> {
  const { columns, remedy } = finding;
  const { data, design } = app;
  return attempt(async () => {
    if (!remedy || !data?.summary) return;
    const { role, step, test } = remedy;
    applied = [...appliedRemedies(), { finding, remedy, before: design, fingerprint: data.summary.fingerprint }];
    if (role)
      await editDesign({
        roles: withRoles(
          columns,
          columns.map((name) => ({ name, role })),
        ),
      });
    if (test) await editDesign({ test });
    if (step) addSteps(step);
  });
}

export function undoRemedy(entry: Applied): Promise<void> {
  const { finding, remedy, before } = entry;
  return attempt(async () => {
    if (remedy.role) await editDesign({ roles: withRoles(finding.columns, before.roles) });
    if (remedy.test) await editDesign({ test: before.test });
    if (remedy.step) putStep(placeOf(remedy.step));
    applied = applied.filter((own) => own !== entry);
  });
}
