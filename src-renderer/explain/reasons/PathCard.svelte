<!-- @component The questions that one tree asks of a row, from its root to its leaf. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatFixed, formatNumber, formatPercent } from '$shared/format';
  import type { RowReasons, TreePath } from '$shared/reasons';
  import type { Study } from '$shared/results';
  import Card from '../../components/Card.svelte';
  import { cellText, signed, wordingOf } from './wording';

  const { path, reasons, study, actions }: { path: TreePath; reasons: RowReasons; study: Study; actions?: Snippet } =
    $props();
  const { predictors } = $derived(study);
  const wording = $derived(wordingOf({ ...reasons, onScores: false }, study));
  const title = $derived(
    `Path through ${path.trees > 1 ? `tree ${formatFixed(path.tree + 1, 0)} of ${formatFixed(path.trees, 0)}` : 'the tree'}`,
  );
  const meaning = $derived(
    {
      prediction: `their mean ${wording.subject}`,
      logarithm: `their mean logarithm of ${study.target}`,
      addition: 'what this tree adds to their score on average',
    }[path.gives],
  );

  function written(mean: number): string {
    if (path.gives === 'addition') return signed(mean, formatNumber(Math.abs(mean) < 1e-9 ? 0 : Math.abs(mean), 3));
    return path.gives === 'prediction' ? wording.amount(mean) : formatNumber(mean);
  }
</script>

<Card {title} {actions} flush>
  <table class="table" aria-label={title}>
    <thead>
      <tr><th>Answer</th><th>This row</th><th class="number">Rows</th><th class="number">Mean</th></tr>
    </thead>
    <tbody>
      <tr>
        <td class="muted">All rows</td><td></td><td class="number">100.0%</td><td class="number">
          {written(path.start)}
        </td>
      </tr>
      {#each path.steps as { column, condition, standsInFor, share, mean }, place (place)}
        {const value = $derived(cellText(reasons.cells[column], reasons.types[column]))}
        <tr class={{ leaf: place === path.steps.length - 1 }}>
          <td class="words">
            {predictors[column]}
            {condition}
            {#if standsInFor !== null}<span class="muted">
                (stands in for the missing {predictors[standsInFor]})
              </span>{/if}
          </td>
          <td class="value truncate" title={value}>{value}</td>
          <td class="number">{share > 0 && share < 0.0005 ? '< 0.1%' : formatPercent(share)}</td>
          <td class="number">{written(mean)}</td>
        </tr>
      {/each}
    </tbody>
  </table>
  <p class="help">
    Each line keeps the learning rows that answer as this row does, and shows their share and {meaning}. The last line
    is the leaf.
  </p>
</Card>

<style>
  .words {
    white-space: normal;
    overflow-wrap: anywhere;
  }

  .value {
    max-width: 7.5rem;
  }

  .leaf {
    font-weight: 600;
  }

  p {
    padding: var(--space-3) var(--space-4);
  }
</style>
