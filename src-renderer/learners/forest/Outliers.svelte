<script lang="ts">
  import type { Outliers } from '$shared/forest';
  import { counted, formatFixed } from '$shared/format';
  import type { Study } from '$shared/results';
  import Card from '../../components/Card.svelte';
  import CopyTableButton from '../../components/CopyTableButton.svelte';
  import SortHeading from '../../components/SortHeading.svelte';
  import { rowNumber, targetText, type Groups } from './colours';

  interface Props {
    outliers: Outliers;
    study: Study;
    groups: Groups;
    chosen: number | null;
    onchoose: (row: number) => void;
  }

  const { outliers, study, groups, chosen, onchoose }: Props = $props();
  type Key = keyof Outliers['rows'][0];
  let order = $state<{ by: Key; falling: boolean }>({ by: 'score', falling: true });

  const classes = $derived(study.task === 'classification');
  const listed = $derived(outliers.rows.toSorted((a, b) => (a[order.by] - b[order.by]) * (order.falling ? -1 : 1)));
  const sample = $derived(outliers.scored < study.learningRows ? 'a sample of ' : '');

  const sort = (by: Key): void => void (order = { by, falling: order.by === by ? !order.falling : by === 'score' });
</script>

{#snippet heading(by: Key, label: string, number: boolean)}
  <SortHeading {label} {number} falling={order.by === by ? order.falling : undefined} onsort={() => sort(by)} />
{/snippet}

<Card title="Outliers" flush>
  {#snippet actions()}
    <CopyTableButton
      label="Copy outliers"
      rows={() => [
        ['Row', study.target, 'Outlier score'],
        ...listed.map(({ row, target, score }) => [row + 1, classes ? study.classes[target] : target, score]),
      ]}
    />
  {/snippet}
  <div class="box">
    <table class="table" aria-label="Outliers">
      <thead>
        <tr>
          {@render heading('row', 'Row', false)}
          {@render heading('target', study.target, false)}
          {@render heading('score', 'Score', true)}
        </tr>
      </thead>
      <tbody>
        {#each listed as { row, target, score } (row)}
          <tr class={{ selected: row === chosen }}>
            <th scope="row">
              <button class="link" title="Show the rows like this one" onclick={() => onchoose(row)}>
                {rowNumber(row)}
              </button>
            </th>
            <td class="truncate" title={targetText(study, target)}>
              <span class="swatch" style:background={groups.entries[groups.of(target)].colour}></span>
              {targetText(study, target)}
            </td>
            <td class="number">{formatFixed(score, 2)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  <p class="help">
    The {listed.length} of {sample}{counted(outliers.scored, 'learning row')} that lie furthest from {classes
      ? 'their own class'
      : 'all others'}. A typical row scores 0.
  </p>
</Card>

<style>
  .box {
    max-height: 21rem;
    overflow: auto;
    border-bottom: 1px solid var(--border);
  }

  table {
    table-layout: fixed;
  }

  thead :global(th) {
    &:nth-child(odd) {
      width: 4.75rem;
    }

    &:first-child {
      width: 5.5rem;
    }
  }

  tbody tr {
    position: relative;

    &:hover:not(.selected) {
      background: var(--hover);
    }
  }

  /* The whole line is the button's target. */
  .link::after {
    position: absolute;
    content: '';
    inset: 0;
  }

  p {
    padding: var(--space-2) var(--space-4) var(--space-4);
  }
</style>
