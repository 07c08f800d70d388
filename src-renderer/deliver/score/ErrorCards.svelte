<!-- @component How the predictions compare with the scored file's own values of the target. -->
<script lang="ts">
  import { counted, formatPercent } from '$shared/format';
  import { measuresOf, metricsOf, metricTitle, METRICS } from '$shared/metrics';
  import { errorRowsInWords, type Errors } from '$shared/scoring';
  import CardGrid from '../../charts/CardGrid.svelte';
  import AgainstActual from '../../compare/AgainstActual.svelte';
  import { measureCell } from '../../compare/columns';
  import Card from '../../components/Card.svelte';
  import CopyTableButton from '../../components/CopyTableButton.svelte';

  const { errors }: { errors: Errors } = $props();
  const { figures, classes, target, coverage } = $derived(errors);
  const lines = $derived(
    metricsOf(errors).flatMap((metric) => {
      const measure = measuresOf(figures, errors)[metric];
      if (!measure) return [];
      const cell = measureCell(metric, measure, measure.value)!;
      return { ...measure, cell, title: metricTitle(metric, errors), help: METRICS[metric].help };
    }),
  );
</script>

<CardGrid>
  <Card title="Errors on this file" subtitle="{errorRowsInWords(errors)}." flush>
    {#snippet actions()}
      <CopyTableButton
        rows={() => [
          ['Figure', 'Value', 'From', 'To'],
          ...lines.map(({ title, value, interval }) => [title, value, ...(interval ?? [])]),
        ]}
      />
    {/snippet}
    <table class="table" aria-label="Errors">
      <thead>
        <tr>
          <th scope="col">Figure</th>
          <th scope="col" class="number">Value</th>
          <th scope="col" class="number">90% interval</th>
        </tr>
      </thead>
      <tbody>
        {#each lines as { title, help, cell } (title)}
          <tr>
            <th scope="row" title={help}>{title}</th>
            <td class="number">{cell.text}</td>
            <td class="number muted">{cell.beneath}</td>
          </tr>
        {/each}
      </tbody>
    </table>
    {#if coverage}
      <p class="help">
        The {formatPercent(coverage.level, 0)} prediction intervals hold {formatPercent(coverage.share)} of the values.
      </p>
    {/if}
  </Card>
  <AgainstActual {figures} {classes} {target} source={counted(figures.rows, 'scored row')} />
</CardGrid>

<style>
  tr > :first-child {
    padding-left: var(--space-4);
  }

  p {
    padding: var(--space-2) var(--space-4) var(--space-4);
  }
</style>
