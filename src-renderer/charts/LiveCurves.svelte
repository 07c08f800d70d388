<!-- @component The learning curves of those of the models that are being run. -->
<script lang="ts">
  import type { ModelEntry } from '$shared/protocol';
  import Card from '../components/Card.svelte';
  import { app } from '../store.svelte';
  import CardGrid from './CardGrid.svelte';
  import Chart from './Chart.svelte';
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
      <Card title="{name}: learning curve so far">
        <Chart
          drawing={(theme) => growingChart(curve, theme)}
          description="{curve.loss} of {name} while it learns."
          height={200}
          live
        />
        <p class="help">Of the final model. The run ends when the model of each fold has been fitted too.</p>
      </Card>
    {/each}
  </CardGrid>
{/if}

<style>
  p {
    margin-top: var(--space-2);
  }
</style>
