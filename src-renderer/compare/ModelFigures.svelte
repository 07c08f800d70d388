<!-- @component How well one model does on each set of rows. -->
<script lang="ts">
  import { counted } from '$shared/format';
  import { METRICS, TASK_METRICS } from '$shared/metrics';
  import type { ModelResult, Study } from '$shared/results';
  import CardGrid from '../charts/CardGrid.svelte';
  import { isSample, ROW_SETS, rowSetsOf } from '../charts/row-sets';
  import Card from '../components/Card.svelte';
  import CopyTableButton from '../components/CopyTableButton.svelte';
  import Figure from './Figure.svelte';
  import Predictions from './Predictions.svelte';
  import { comparisonRows, formatSeconds, scaleOf } from './table';

  const { result, study }: { result: ModelResult; study: Study } = $props();
  const metrics = $derived(TASK_METRICS[study.task]);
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
          <th scope="col">Rows</th>
          {#each metrics as metric (metric)}
            <th scope="col" class="number" title={METRICS[metric].help}>{METRICS[metric].label}</th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each rowSetsOf(study).filter((set) => result[set]) as set (set)}
          <tr>
            <th scope="row" title={ROW_SETS[set].help}>
              {ROW_SETS[set].label}
              <small class="help">
                {isSample(set, result, study) ? 'sample of ' : ''}{counted(result[set]?.rows ?? 0, 'row')}
              </small>
            </th>
            {#each metrics as metric (metric)}
              <td class="number">
                <Figure {metric} estimate={result[set]?.metrics[metric]} scale={scaleOf([{ result }], metric)} />
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
    <p class="help">± one standard error. Fitted in {formatSeconds(result.fitSeconds)}, summed over threads.</p>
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
