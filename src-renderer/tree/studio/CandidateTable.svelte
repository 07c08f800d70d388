<!-- @component Every candidate split on a column, a page at a time. It opens on the page of the best. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Split from '@lucide/svelte/icons/split';
  import type { Snippet } from 'svelte';
  import { decimalsFor, formatFixed } from '$shared/format';
  import type { Study } from '$shared/results';
  import { CANDIDATE_PAGE, type CandidateSplit, type ColumnProfile, type ForcedQuestion } from '$shared/studio';
  import Button from '../../components/Button.svelte';
  import CopyTableButton from '../../components/CopyTableButton.svelte';
  import type { SpreadsheetRows } from '../../components/spreadsheet';
  import { main } from '../../store.svelte';
  import { Answer } from './answer.svelte';
  import { cutText, formatLoss, lossLabel } from './column-charts';
  import { forcedLevels, forcedThreshold } from './shapes';
  import type { Subject } from './studio.svelte';

  interface Props {
    asked: { question: Subject & { column: number }; value: ColumnProfile } | null;
    study: Study;
    ready: boolean;
    /** The control that picks the column. */
    chooser: Snippet;
    onforce: (question: ForcedQuestion) => void;
  }

  const { asked, study, ready, chooser, onforce }: Props = $props();
  const PAGE = 100;

  const count = $derived(asked?.value.candidates.count ?? 0);
  const pages = $derived(Math.ceil(count / PAGE));
  let page = $derived(Math.floor(Math.max(0, asked?.value.candidates.best ?? 0) / PAGE));
  const answer = new Answer(
    () => asked && { ...asked.question, start: page * PAGE },
    async ({ id, node, column, start }) => {
      const profile = asked!.value;
      return { profile, start, rows: await main.candidates(id, node, column, start, start + PAGE) };
    },
  );
  const shown = $derived(asked && count > 0 ? answer.last?.value : null);

  const heading = ({ column }: ColumnProfile): string =>
    column.type === 'categorical' ? 'Goes left' : column.type === 'date' ? 'Before' : 'Under';
  const predicted = (value: number): string | number => (study.task === 'regression' ? value : study.classes[value]);

  /** The figures that set the decimals of each column of the table. */
  function scalesOf({ candidates: { outline } }: ColumnProfile): Record<'prediction' | 'loss' | 'gain', number> {
    return {
      prediction: Math.max(...outline.flatMap(({ predictions }) => predictions.map(Math.abs))),
      loss: Math.min(...outline.map(({ loss }) => loss || Infinity)),
      gain: Math.max(...outline.map(({ gain }) => gain)),
    };
  }

  function force({ column, bars }: ColumnProfile, { threshold }: CandidateSplit): void {
    if (column.type !== 'categorical') return onforce(forcedThreshold(column, threshold));
    onforce(
      forcedLevels(
        column,
        bars.slice(0, threshold).map(({ from }) => from),
      ),
    );
  }

  async function everyRow(): Promise<SpreadsheetRows> {
    const { question, value: profile } = asked!;
    const rows: SpreadsheetRows = [
      [heading(profile), 'Left prediction', 'Right prediction', lossLabel(profile), 'Gain', 'Left rows', 'Right rows'],
    ];
    for (let start = 0; start < profile.candidates.count; start += CANDIDATE_PAGE) {
      for (const row of await main.candidates(
        question.id,
        question.node,
        question.column,
        start,
        start + CANDIDATE_PAGE,
      )) {
        const cut = profile.column.type === 'numeric' ? row.threshold : cutText(profile, row);
        rows.push([cut, ...row.predictions.map(predicted), row.loss, row.gain, ...row.rows]);
      }
    }
    return rows;
  }

  function reveal(row: HTMLElement): void {
    const box = row.closest('.box')!;
    box.scrollTop = row.offsetTop - box.clientHeight / 2;
  }
</script>

<header>
  {@render chooser()}
  <span class="help number">
    {#if pages > 1}{formatFixed(page * PAGE + 1, 0)}–{formatFixed(Math.min(count, (page + 1) * PAGE), 0)} of{/if}
    {formatFixed(count, 0)}{pages > 1 ? '' : count === 1 ? ' candidate' : ' candidates'}
  </span>
  {#if pages > 1}
    <Button variant="ghost" icon={ChevronLeft} label="Previous page" disabled={page === 0} onclick={() => page--} />
    {#if pages > 5}<input type="range" aria-label="Page" min="0" max={pages - 1} bind:value={page} />{/if}
    <Button
      variant="ghost"
      icon={ChevronRight}
      label="Next page"
      disabled={page === pages - 1}
      onclick={() => page++}
    />
  {/if}
  {#if count > 0}<CopyTableButton rows={everyRow} label="Copy all candidates" />{/if}
</header>

{#if answer.error}
  <p class="help">{answer.error} <Button onclick={answer.retry}>Try again</Button></p>
{:else if shown}
  {const { profile, start, rows } = $derived(shown)}
  {const scale = $derived(scalesOf(profile))}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to reach whatever scrolls) -->
  <div class="box" tabindex="0">
    <table class="table" aria-label="Candidates">
      <thead>
        <tr>
          <th scope="col">{heading(profile)}</th>
          <th scope="col" class="number" title="The prediction on the left">Left</th>
          <th scope="col" class="number" title="The prediction on the right">Right</th>
          <th scope="col" class="number" title="The mean loss of those predictions, over the rows that have a value">
            {lossLabel(profile)}
          </th>
          <th scope="col" class="number" title="The fall in impurity, by which the tree chooses">Gain</th>
          <th scope="col"><span class="visually-hidden">Force</span></th>
        </tr>
      </thead>
      <tbody>
        {#each rows as row, offset (row)}
          {const best = $derived(start + offset === profile.candidates.best)}
          {const cut = $derived(cutText(profile, row))}
          <tr class={{ selected: best }} {@attach best && reveal}>
            <th scope="row" class="truncate" title={cut}>{cut}</th>
            {#each row.predictions.map(predicted) as prediction, side (side)}
              {const text = $derived(
                typeof prediction === 'number' ? formatFixed(prediction, decimalsFor(scale.prediction, 5)) : prediction,
              )}
              <td class="number truncate" title="{text}, for {formatFixed(row.rows[side], 0)} of the rows">{text}</td>
            {/each}
            <td class="number">{formatLoss(profile, row.loss, scale.loss)}</td>
            <td class="number muted">{formatFixed(row.gain, decimalsFor(scale.gain, 4))}</td>
            <td class="force">
              <Button
                variant="ghost"
                icon={Split}
                label="Split at {cut}"
                disabled={!ready || !answer.value}
                onclick={() => force(profile, row)}
              />
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
{/if}

<style>
  header {
    display: flex;
    align-items: center;
  }

  header .help {
    flex: 1;
    padding: 0 var(--space-2);
  }

  input {
    width: 4rem;
    margin: 0;
  }

  .box {
    position: relative;
    margin: calc(-1 * var(--space-1)) calc(-1 * var(--space-3)) calc(-1 * var(--space-2));
    overflow: auto;
    font-size: var(--text-sm);
    --control-height: 1.5rem;
  }

  th,
  td {
    padding: 0 var(--space-2);
    line-height: 1.5rem;
  }

  tr > :first-child {
    padding-left: var(--space-3);
  }

  thead th {
    position: sticky;
    top: 0;
    z-index: 1;
    background: var(--surface);
    box-shadow: 0 1px var(--border);
    white-space: nowrap;
  }

  .truncate {
    max-width: 7rem;
  }

  .force {
    width: 1.75rem;
    padding: 0;
    line-height: 0;
  }
</style>
