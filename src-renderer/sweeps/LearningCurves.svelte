<script lang="ts">
  import type { Study } from '$shared/results';
  import { isEdited } from '$shared/studio';
  import { objectionTo } from '$shared/suitability';
  import { ROWS } from '$shared/sweep/sweep';
  import Callout from '../components/Callout.svelte';
  import { app, main } from '../store.svelte';
  import Launcher from './Launcher.svelte';
  import LearningChart from './LearningChart.svelte';

  const { study, selectedId }: { study: Study; selectedId: string } = $props();

  const models = $derived(app.models.filter((model) => !isEdited(model.shape) && !objectionTo(model, study)));
  const curves = $derived(app.sweeps.filter(({ over }) => over === ROWS));
  let chosen = $state.raw<string[]>();
  const wanted = $derived(chosen ?? (curves.length > 0 ? curves.map(({ modelId }) => modelId) : [selectedId]));
  const ids = $derived(models.map(({ id }) => id).filter((id) => wanted.includes(id)));
  const sweeps = $derived(
    models.flatMap(({ id, name }) =>
      curves.filter(({ modelId }) => modelId === id && ids.includes(id)).map((sweep) => ({ ...sweep, name })),
    ),
  );
  const current = $derived(sweeps.filter(({ stale }) => !stale));
  const staleNames = $derived(sweeps.filter(({ stale }) => stale).map(({ name }) => name));

  function toggle(id: string): void {
    chosen = ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];
  }
</script>

<Launcher
  title="Would more rows help?"
  subtitle="Fit models to ever larger samples of the learning rows."
  action="Draw learning curves"
  disabled={ids.length === 0}
  {sweeps}
  start={() => main.sweep(ids, ROWS, '')}
>
  {#each models as { id, name } (id)}
    <label>
      <input type="checkbox" checked={ids.includes(id)} onchange={() => toggle(id)} />
      <span class="truncate" title={name}>{name}</span>
    </label>
  {/each}
</Launcher>
{#if staleNames.length > 0}
  <Callout tone="warning" message="Out of date, and not shown: {staleNames.join(', ')}. Draw the curves again." />
{/if}
{#if current.length > 0}<LearningChart sweeps={current} models={app.models} {study} />{/if}

<style>
  label {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    max-width: 16rem;
    height: var(--control-height);
  }
</style>
