import { untrack } from 'svelte';
import { toFailure } from '$shared/errors';
import type { ReportChoices, ReportData } from '$shared/report';
import { results } from '../../compare/results.svelte';
import { contentsOf, offeredSections } from '../../report/contents';
import { app, attempt, main } from '../../store.svelte';
import { keepingUnchanged } from '../../unchanged';

/** The report in the window. Main is asked for the results when they change; choices take effect here, at once. */
export class Preview {
  error = $state('');
  private data = $state.raw<ReportData>();
  private asked = 0;
  /** Changes that main has yet to confirm. Its answer to one keystroke must not undo the next. */
  private pending = $state.raw<Partial<ReportChoices>>({});

  readonly choices = $derived({ ...app.report, ...this.pending });
  private readonly rows = $derived(this.choices.rows);
  private readonly leftOut = $derived(this.choices.leftOut);
  readonly offered = $derived(this.data && offeredSections(this.data, { rows: this.rows, leftOut: this.leftOut }));
  readonly contents = $derived(this.data && contentsOf(this.data, this.choices, this.offered));

  constructor() {
    // A model's progress changes its entry often, and the report not at all.
    const models = $derived(results.current.map(({ name, result }) => ({ name, result })));
    let before: unknown;
    const sources = $derived(
      (before = keepingUnchanged(before, [
        models,
        app.study,
        app.data?.summary?.fingerprint,
        app.added,
        app.search?.jobId,
        app.sweeps.map(({ job, stale }) => [job, stale]),
      ])),
    );
    $effect(() => {
      if (sources) untrack(this.load);
    });
  }

  readonly load = async (): Promise<void> => {
    const turn = ++this.asked;
    try {
      const data = results.current.length > 0 ? await main.reportData() : undefined;
      if (turn === this.asked) [this.data, this.error] = [data, ''];
    } catch (error) {
      if (turn === this.asked) [this.data, this.error] = [undefined, toFailure(error).message];
    }
  };

  async choose(change: Partial<ReportChoices>): Promise<void> {
    const sent = (this.pending = { ...this.pending, ...change });
    await attempt(() => main.setReport(change));
    if (this.pending === sent) this.pending = {};
  }
}
