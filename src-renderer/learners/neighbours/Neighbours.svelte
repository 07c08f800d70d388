<!-- @component A row of the table above the learning rows that a model finds most like it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatNumber } from '$shared/format';
  import type { Neighbours } from '$shared/neighbours';
  import type { Study } from '$shared/results';
  import Button from '../../components/Button.svelte';
  import Card from '../../components/Card.svelte';
  import CopyTableButton from '../../components/CopyTableButton.svelte';
  import { exactValue } from '../../data/values';
  import { app } from '../../store.svelte';
  import type { Answer } from '../../tree/studio/answer.svelte';
  import { rowNumber } from '../forest/colours';
  import { comparedColumns } from './differences';

  interface Props {
    row: number | null;
    near: Answer<number, Neighbours>;
    study: Study;
    importance?: number[];
    /** What tells how near a row is. */
    measure: { label: string; format: (value: number) => string };
    /** Shown until a row is chosen. */
    invitation: string;
    /** Shown above the rows that were found, and below them. */
    summary?: Snippet<[Neighbours]>;
    note: Snippet<[Neighbours]>;
    onchoose: (row: number) => void;
  }

  const SHOWN_PREDICTORS = 40;

  const { row, near, study, importance, measure, invitation, summary, note, onchoose }: Props = $props();
  let body: HTMLElement;
  let typed = $derived(row === null ? '' : String(row + 1));
  let refusal = $state('');

  const table = $derived(app.data?.summary);
  const found = $derived(near.error ? null : near.last?.value);
  const all = $derived(found && table ? comparedColumns(found, table.columns, study, importance) : []);
  const shown = $derived(all.slice(0, 1 + SHOWN_PREDICTORS));
  const failure = $derived(refusal || near.error);

  /** Only as far as the first rows, so that what was clicked stays in view. */
  export function reveal(): void {
    refusal = '';
    body.scrollIntoView({ block: 'nearest' });
  }

  function find(event: SubmitEvent): void {
    event.preventDefault();
    const number = Number(typed.replaceAll(',', ''));
    if (Number.isInteger(number) && number >= 1 && number <= table!.rows) onchoose(number - 1);
    else refusal = `Type a row number from 1 to ${formatNumber(table!.rows)}.`;
  }
</script>

<Card title="Rows like this one" flush>
  {#snippet actions()}
    <form onsubmit={find}>
      <input
        class="input"
        inputmode="numeric"
        aria-label="Row number"
        placeholder="Row number"
        aria-invalid={Boolean(refusal)}
        bind:value={typed}
      />
      <Button type="submit">Find</Button>
    </form>
    {#if found}
      <CopyTableButton
        label="Copy similar rows"
        rows={() => [
          ['Row', measure.label, ...all.map(({ column }) => column.name)],
          ...found.rows.map((listed, place) => [
            listed.row + 1,
            listed.measure,
            ...all.map(({ column, cells }) => exactValue(column, cells[place].value)),
          ]),
        ]}
      />
    {/if}
  {/snippet}
  <div class="body">
    <div class="top" bind:this={body}></div>
    {#if failure}<p class="failure" role="alert">{failure}</p>{/if}
    {#if found}
      {#if summary}<p role="status">{@render summary(found)}</p>{/if}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to reach whatever scrolls) -->
      <div class="box" tabindex="0" aria-busy={!near.value}>
        <table class="table" aria-label="Rows like row {rowNumber(found.rows[0].row)}">
          <thead>
            <tr>
              <th scope="col">Row</th>
              <th scope="col" class="number">{measure.label}</th>
              {#each shown as { column } (column.name)}
                <th scope="col" class={['truncate', { number: column.numbers }]} title={column.name}>{column.name}</th>
              {/each}
            </tr>
          </thead>
          <tbody>
            {#each found.rows as { row, measure: value }, place (place)}
              <tr class={{ selected: place === 0 }}>
                <th scope="row"><button class="link" onclick={() => onchoose(row)}>{rowNumber(row)}</button></th>
                <td class="number">{place === 0 ? 'This row' : measure.format(value)}</td>
                {#each shown as { column, cells } (column.name)}
                  {const { text, difference } = $derived(cells[place])}
                  <td
                    class={[
                      'truncate',
                      { number: column.numbers, muted: place > 0 && !difference, differs: difference > 0 },
                    ]}
                    style:--strength="{5 + 19 * difference}%"
                    title={text}
                  >
                    {text}
                  </td>
                {/each}
              </tr>
            {/each}
          </tbody>
        </table>
      </div>
      <p class="help">
        {@render note(found)}
        The more a cell differs from the first row, the stronger its shade.
        {#if shown.length < all.length}
          These are the {importance ? `${SHOWN_PREDICTORS} most important` : `first ${SHOWN_PREDICTORS}`} predictors; a copy
          has them all.
        {:else if importance}
          The most important predictors come first.
        {/if}
      </p>
    {:else if !failure}
      <p class="muted" role="status">
        {row === null ? invitation : 'Looking…'}
      </p>
    {/if}
  </div>
</Card>

<style>
  form {
    display: flex;
    gap: var(--space-1);
  }

  input {
    width: 7rem;
  }

  .body {
    position: relative;
    min-height: 7rem;
  }

  .top {
    position: absolute;
    height: 7rem;
  }

  .box {
    overflow: auto;
    border-bottom: 1px solid var(--border);
  }

  .truncate {
    max-width: 11rem;
  }

  tr > :first-child {
    position: sticky;
    left: 0;
    background: var(--surface);
  }

  .selected > :first-child {
    background: linear-gradient(var(--accent-soft) 0 0), var(--surface);
  }

  .selected {
    font-weight: 500;
  }

  .differs {
    background: color-mix(in srgb, var(--class-1) var(--strength), transparent);
  }

  p {
    padding: var(--space-2) var(--space-4) var(--space-4);
  }

  .failure {
    color: var(--danger);
  }
</style>
