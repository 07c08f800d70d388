<!-- @component The rows behind a cell or point, in the Data screen's grid. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { rolesOf } from '$shared/analysis';
  import { listedColumns, type ChosenPage } from '$shared/diagnosis';
  import { counted, formatNumber } from '$shared/format';
  import { pixelGrid } from '$shared/pixel-grid';
  import type { Study } from '$shared/results';
  import type { GridPage, GridRange } from '$shared/table';
  import Button from '../components/Button.svelte';
  import PartGrid from '../data/grid/PartGrid.svelte';
  import FormChoice from '../data/images/FormChoice.svelte';
  import Gallery from '../data/images/Gallery.svelte';
  import { view } from '../data/view.svelte';
  import { app, main, showError } from '../store.svelte';
  import { Answer } from '../tree/studio/answer.svelte';
  import Awaited from './Awaited.svelte';
  import { leadingColumns, orderOf } from './listing';
  import { diagnosis } from './view.svelte';

  const { listed, name, study }: { listed: NonNullable<typeof diagnosis.listed>; name: string; study: Study } =
    $props();
  const id = $props.id();
  let dialog: HTMLDialogElement;
  let selected = $state(0);

  const summary = $derived(app.data!.summary!);
  const ofTestFile = $derived(listed.set === 'test' && app.design.test.kind === 'file');
  const leading = $derived(leadingColumns(summary, study, listed.set, listed.choice));
  const own = $derived(listedColumns(summary.columns, study, ofTestFile));
  const columns = $derived([...leading, ...own]);
  const namesOf = (some: { name: string }[]): string[] => some.map(({ name }) => name);
  const grid = $derived(pixelGrid(namesOf(columns), namesOf(summary.columns)));
  const page = (range: GridRange): Promise<ChosenPage> =>
    main.chosenRows(listed.modelId, listed.set, listed.choice, range);
  const answer = new Answer(
    () => listed,
    () => page({ rowStart: 0, rowEnd: 0, columnStart: 0, columnEnd: 0 }),
  );
  const count = $derived(answer.value?.count);

  function captionOf([actual, predicted]: GridPage[number]): string {
    const [was, said] = [actual, predicted].map((cell) => (typeof cell === 'number' ? formatNumber(cell) : cell));
    return was === said ? `${was}` : `${was} as ${said}`;
  }

  /** A page that fails after the dialog has gone is not missed. */
  function report(error: unknown): never {
    if (diagnosis.listed) showError(error);
    throw error;
  }

  $effect(() => {
    dialog.showModal();
    // It also goes when its model falls out of date, and should not come back with it.
    return () => void (diagnosis.listed = null);
  });
</script>

<dialog
  class="popup"
  aria-labelledby={id}
  style:--rows={grid ? 20 : (count ?? 20)}
  bind:this={dialog}
  onclose={() => (diagnosis.listed = null)}
>
  <header>
    <div>
      <h2 {id}>{name}: {listed.title}</h2>
      {#if count !== undefined}
        <p class="help" role="status">
          {counted(count, listed.set === 'cv' ? 'cross-validated prediction' : 'test row')}{orderOf(listed.choice)}.
          {ofTestFile ? 'Rows are numbered as in the test file.' : ''}
        </p>
      {/if}
    </div>
    {#if grid}<FormChoice />{/if}
    <Button variant="ghost" icon={X} label="Close" onclick={() => dialog.close()} />
  </header>
  {#if count === undefined}
    <div class="awaited"><Awaited {answer} /></div>
  {:else if count > 0 && grid && view.pixels === 'pictures'}
    <Gallery {columns} {grid} rows={count} {page} {captionOf} />
  {:else if count > 0}
    <PartGrid
      label="Chosen rows"
      summary={{ ...summary, rows: Math.max(summary.rows, study.testRows), columns }}
      roles={[...leading.map(() => 'target' as const), ...rolesOf(own, app.design)]}
      {selected}
      onselect={(place) => (selected = place)}
      rows={count}
      page={(range) => page(range).catch(report)}
    />
  {/if}
</dialog>

<style>
  dialog[open] {
    display: flex;
    width: min(90rem, 92vw);
    height: min(44rem, 80vh, 8rem + var(--rows) * 26px);
    flex-direction: column;
    padding: 0;
    overflow: hidden;
    color: inherit;
  }

  dialog::backdrop {
    background: #0006;
  }

  header {
    display: flex;
    align-items: start;
    gap: var(--space-3);
    padding: var(--space-3) var(--space-3) var(--space-3) var(--space-4);
    border-bottom: 1px solid var(--border);
    overflow-wrap: anywhere;
  }

  header > div {
    flex: 1;
  }

  .awaited {
    padding: var(--space-4);
  }
</style>
