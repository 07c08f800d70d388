import { untrack } from 'svelte';
import { toFailure } from '$shared/errors';
import type { ReportChoices, ReportData } from '$shared/report';
import { results } from '../../compare/results.svelte';
import { contentsOf, offeredSections, type Contents } from '../../report/contents';
import { app, attempt, main } from '../../store.svelte';
import { keepingUnchanged } from '../../unchanged';

/** Passes values on with their unchanged parts as they were the last time, so that typing a note redraws no chart. */
function steady<Value>(): (next: Value) => Value {
  let before: Value;
  return (next) => (before = keepingUnchanged(before, next));
}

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
  private readonly steadyContents = steady<Contents | undefined>();
  readonly contents = $derived(this.steadyContents(this.data && contentsOf(this.data, this.choices, this.offered)));

  constructor() {
    // A model's progress changes its entry often, and the report not at all.
    const steadySources = steady<unknown[]>();
    const sources = $derived(
      steadySources([
        results.current.map(({ name, result }) => ({ name, result })),
        app.sweeps.map(({ job, stale }) => ({ job, stale })),
        app.study,
        app.added,
        app.search?.jobId,
        app.data?.summary?.fingerprint,
      ]),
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
