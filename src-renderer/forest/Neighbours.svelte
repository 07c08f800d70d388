<!-- @component A row of the table above the learning rows that the forest finds most like it. -->
<script lang="ts">
  import { SCREENING, type Neighbours } from '$shared/forest';
  import { formatNumber, formatPercent } from '$shared/format';
  import type { Study } from '$shared/results';
  import Button from '../components/Button.svelte';
  import Card from '../components/Card.svelte';
  import CopyTableButton from '../components/CopyTableButton.svelte';
  import { exactValue } from '../data/values';
  import { app } from '../store.svelte';
  import type { Answer } from '../tree/studio/answer.svelte';
  import { rowNumber } from './colours';
  import { comparedColumns } from './differences';

  interface Props {
    row: number | null;
    near: Answer<number, Neighbours>;
    study: Study;
    importance: number[];
    onchoose: (row: number) => void;
  }

  const SHOWN_PREDICTORS = 40;

  const { row, near, study, importance, onchoose }: Props = $props();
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
          ['Row', 'Proximity', ...all.map(({ column }) => column.name)],
          ...found.rows.map(({ row, proximity }, place) => [
            row + 1,
            proximity,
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
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to reach whatever scrolls) -->
      <div class="box" tabindex="0" aria-busy={!near.value}>
        <table class="table" aria-label="Rows like row {rowNumber(found.rows[0].row)}">
          <thead>
            <tr>
              <th scope="col">Row</th>
              <th scope="col" class="number">Proximity</th>
              {#each shown as { column } (column.name)}
                <th scope="col" class={['truncate', { number: column.numbers }]} title={column.name}>{column.name}</th>
              {/each}
            </tr>
          </thead>
          <tbody>
            {#each found.rows as { row, proximity }, place (place)}
              <tr class={{ selected: place === 0 }}>
                <th scope="row"><button class="link" onclick={() => onchoose(row)}>{rowNumber(row)}</button></th>
                <td class="number">{place === 0 ? 'This row' : formatPercent(proximity)}</td>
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
        {found.rows.length === 1 ? 'No other learning row shares a leaf with this one.' : ''}
        Proximity is the share of trees in which two rows reach the same leaf. The more a cell differs from the first row,
        the stronger its shade.
        {shown.length < all.length
          ? `These are the ${SHOWN_PREDICTORS} most important predictors; a copy has them all.`
          : 'The most important predictors come first.'}
        {#if study.learningRows > SCREENING.rows}
          As the table is long, only rows that met this one in the first {SCREENING.trees} trees were followed.
        {/if}
      </p>
    {:else if !failure}
      <p class="muted" role="status">
        {row === null
          ? 'Click a point on the map or an outlier, or type the number of any row in the table.'
          : 'Looking…'}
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
