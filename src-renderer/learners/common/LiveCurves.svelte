<!-- @component The learning curves of those of the models that are being run. -->
<script lang="ts">
  import type { ModelEntry } from '$shared/protocol';
  import CardGrid from '../../charts/CardGrid.svelte';
  import Chart from '../../charts/Chart.svelte';
  import Card from '../../components/Card.svelte';
  import { app } from '../../store.svelte';
  import { growingChart } from './learning-curve';

  const { models }: { models: ModelEntry[] } = $props();
  const growing = $derived(
    models.flatMap(({ id, name }) =>
      app.curves.filter(({ modelId }) => modelId === id).map(({ curve }) => ({ id, name, curve })),
    ),
  );
</script>

{#if growing.length > 0}
  <CardGrid>
    {#each growing as { id, name, curve } (id)}
      <Card title="{name}: learning curve so far" subtitle="Of the final model. Each fold’s model is fitted too.">
        <Chart
          drawing={(theme) => growingChart(curve, theme)}
          description="{curve.loss} of {name} while it learns."
          height={180}
          live
        />
      </Card>
    {/each}
  </CardGrid>
{/if}
