import { listed } from '$shared/verdict';
import { app, attempt, main } from '../store.svelte';
import { isCurrent } from './standing';

/** How the models' results stand, for the screens that show them. */
class Results {
  readonly exist = $derived(app.models.some(({ result }) => result));
  readonly study = $derived(this.exist ? app.study : app.plannedStudy);
  readonly running = $derived(app.models.some(({ progress }) => progress !== null) || Boolean(app.search?.jobId));
  /** Best first. */
  readonly current = $derived(this.study ? listed(app.models.filter(isCurrent), this.study) : []);
  readonly stale = $derived(app.models.filter(({ result, stale, progress }) => result && stale && progress === null));
  readonly selected = $derived(this.current.find(({ id }) => id === app.modelId) ?? this.current.at(0));
  readonly canRun = $derived(
    app.canRun && app.plannedStudy !== null && !this.running && this.current.length < app.models.length,
  );

  readonly run = (): Promise<void> => attempt(() => main.run());
}

export const results = new Results();
