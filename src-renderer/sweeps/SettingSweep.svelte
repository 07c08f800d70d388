<script lang="ts">
  import { toFailure } from '$shared/errors';
  import type { Study } from '$shared/results';
  import { planSweep, sweepableSettings } from '$shared/sweep/plan';
  import { ROWS } from '$shared/sweep/sweep';
  import Callout from '../components/Callout.svelte';
  import Select from '../components/Select.svelte';
  import { app, main } from '../store.svelte';
  import Launcher from './Launcher.svelte';
  import SweepChart from './SweepChart.svelte';
  import UseValue from './UseValue.svelte';

  const { study, selectedId }: { study: Study; selectedId: string } = $props();
  const id = $props.id();

  // These need no current result, so a model stays in view while it runs with a new value.
  const models = $derived(app.models.filter((model) => sweepableSettings(model, study).length > 0));
  const earlier = $derived(app.sweeps.filter(({ over }) => over !== ROWS));
  const model = $derived(
    [app.modelId, earlier.at(-1)?.modelId, selectedId].flatMap((id) => models.filter((own) => own.id === id)).at(0) ??
      models.at(0),
  );
  const settings = $derived(model ? sweepableSettings(model, study) : []);
  const sweeps = $derived(earlier.filter(({ modelId }) => modelId === model?.id));

  let chosen = $state<string>();
  const over = $derived(
    [chosen, sweeps.at(-1)?.over].find((key) => settings.some(([own]) => own === key)) ?? settings[0]?.[0],
  );
  const subject = $derived(`${model?.id} ${over}`);
  let typed = $derived(subject && '');
  const sweep = $derived(sweeps.find((own) => own.over === over));
  const plan = $derived.by(() => {
    try {
      return { values: model && planSweep(model, over, typed, study).steps.map(({ value }) => value) };
    } catch (refusal) {
      return { error: toFailure(refusal).message };
    }
  });

  async function start(): Promise<void> {
    app.modelId = model!.id;
    await main.sweep([model!.id], over, typed);
  }
</script>

{#if model}
  <Launcher
    title="Sweep a setting"
    subtitle="See where a model is too simple, and where it starts to learn noise."
    action="Sweep"
    disabled={plan.error !== undefined}
    sweeps={sweep ? [sweep] : []}
    {start}
  >
    <div class="choice">
      <label class="help" for="{id}-model">Model</label>
      <Select
        id="{id}-model"
        value={model.id}
        options={models.map(({ id, name }) => ({ value: id, label: name }))}
        onchange={(id) => (app.modelId = id)}
      />
    </div>
    <div class="choice">
      <label class="help" for="{id}-setting">Setting</label>
      <Select
        id="{id}-setting"
        value={over}
        options={settings.map(([value, { label }]) => ({
          value,
          label: sweeps.some((own) => own.over === value && !own.stale) ? `${label} (swept)` : label,
        }))}
        onchange={(key) => (chosen = key)}
      />
    </div>
    {#if settings.some(([key, { kind }]) => key === over && kind === 'number')}
      <div class="choice wide">
        <label class="help" for="{id}-values">Values</label>
        <input
          id="{id}-values"
          class="input"
          autocomplete="off"
          placeholder={plan.values?.join(', ')}
          aria-invalid={plan.error !== undefined}
          bind:value={typed}
        />
      </div>
    {/if}
  </Launcher>
  {#if plan.error}<Callout tone="danger" message={plan.error} />{/if}
  {#if sweep?.stale}
    <Callout
      tone="warning"
      message="This sweep is out of date: the data or the model’s settings have changed. Sweep again."
    />
  {:else if sweep}
    {#key subject}
      <SweepChart sweep={{ ...sweep, name: model.name }} {study}><UseValue {sweep} /></SweepChart>
    {/key}
  {/if}
{/if}

<style>
  .choice {
    display: grid;
    flex: 0 1 12rem;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
  }

  .wide {
    flex: 1 1 12rem;
  }
</style>
