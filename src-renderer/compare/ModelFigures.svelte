<!-- @component How well one model does on each set of rows. -->
<script lang="ts">
  import { formatBytes, scaleOf } from '$shared/figure-text';
  import { counted } from '$shared/format';
  import { measuresOf, metricTitle, METRICS } from '$shared/metrics';
  import type { ModelResult, Study } from '$shared/results';
  import CardGrid from '../charts/CardGrid.svelte';
  import { isSample, ROW_SETS, rowSetsOf } from '../charts/row-sets';
  import Card from '../components/Card.svelte';
  import CopyTableButton from '../components/CopyTableButton.svelte';
  import { chosenMetrics } from './chosen.svelte';
  import { measureCell } from './columns';
  import Figure from './Figure.svelte';
  import Predictions from './Predictions.svelte';
  import { comparisonRows, formatSeconds } from './table';

  const { result, study }: { result: ModelResult; study: Study } = $props();
  const sets = $derived(rowSetsOf(study).filter((set) => result[set]));
</script>

<CardGrid>
  <Card title="Performance" flush>
    {#snippet actions()}
      <div class="needs-script">
        <CopyTableButton rows={() => comparisonRows([{ name: '', result }], study).map((row) => row.slice(1))} />
      </div>
    {/snippet}
    <table class="table">
      <thead>
        <tr>
          <th scope="col">Figure</th>
          {#each sets as set (set)}
            <th scope="col" class="number" title={ROW_SETS[set].help}>
              {ROW_SETS[set].label}
              <small class="help">
                {isSample(set, result, study) ? 'sample of ' : ''}{counted(result[set]?.rows ?? 0, 'row')}
              </small>
            </th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each chosenMetrics(study) as metric (metric)}
          <tr>
            <th scope="row" title={METRICS[metric].help}>{metricTitle(metric, study)}</th>
            {#each sets as set (set)}
              <td class="number">
                <Figure
                  cell={measureCell(metric, measuresOf(result[set], study)[metric], scaleOf([{ result }], metric))}
                />
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
    <p class="help">
      With 90% intervals. Fitted in {formatSeconds(result.fitSeconds)}, summed over threads; {formatBytes(result.bytes)} in
      size.
    </p>
  </Card>
  <Predictions {result} {study} />
</CardGrid>

<style>
  small {
    display: block;
    font-size: var(--text-xs);
    font-weight: 400;
    line-height: 1.15;
  }

  p {
    padding: var(--space-2) var(--space-4) var(--space-4);
  }
</style>
