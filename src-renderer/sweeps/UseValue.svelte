<script lang="ts">
  import { bestStep } from '$shared/sweep/reading';
  import { isOwn, measuredSteps, valueLabel, type SweepEntry } from '$shared/sweep/sweep';
  import type { SettingValue } from '$shared/settings';
  import Button from '../components/Button.svelte';
  import Select from '../components/Select.svelte';
  import { attempt, main } from '../store.svelte';

  const { sweep }: { sweep: SweepEntry } = $props();
  let chosen = $state<SettingValue>();
  const steps = $derived(measuredSteps(sweep));
  const best = $derived(bestStep(sweep));
  const step = $derived(steps.find(({ value }) => value === chosen) ?? best);
  const changesOthers = $derived(
    Object.keys({ ...step?.settings, ...sweep.own.settings }).some(
      (key) => key !== sweep.over && step?.settings[key] !== sweep.own.settings[key],
    ),
  );
  const options = $derived(
    steps.map((own) => ({ value: own.value, label: valueLabel(sweep, own.value) + (own === best ? ' (best)' : '') })),
  );
</script>

{#if step}
  <div>
    <Select label="Value to use" value={step.value} {options} onchange={(value) => (chosen = value)} />
    <Button
      disabled={isOwn(sweep, step)}
      onclick={() => attempt(main.useSweptValue(sweep.modelId, sweep.over, step.value))}
    >
      Use this value
    </Button>
  </div>
  {#if isOwn(sweep, step)}
    <p class="help">The model has this value.</p>
  {:else if changesOthers}
    <p class="help">The model also gets the other settings that this sweep used.</p>
  {/if}
{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
    margin-bottom: var(--space-1);
  }
</style>
