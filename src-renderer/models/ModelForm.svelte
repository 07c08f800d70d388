<!-- @component The name of a model, and a field for each setting in its learner's description. -->
<script lang="ts">
  import { LEARNERS } from '$shared/learners';
  import type { ModelEntry } from '$shared/protocol';
  import type { LearnerSpec, SettingValues } from '$shared/settings';
  import Button from '../components/Button.svelte';
  import Section from '../components/Section.svelte';
  import SettingField from '../components/SettingField.svelte';
  import { app, attempt, main } from '../store.svelte';

  const { model }: { model: ModelEntry } = $props();
  const spec: LearnerSpec = $derived(LEARNERS[model.kind]);
  const task = $derived(app.plannedStudy?.task);
  const fields = $derived(
    Object.entries(spec.settings).filter(([, only]) => !only.task || !task || only.task === task),
  );

  const set = (settings: SettingValues): Promise<void> => attempt(main.changeModel(model.id, { settings }));

  async function rename({ currentTarget: input }: { currentTarget: HTMLInputElement }): Promise<void> {
    await attempt(main.changeModel(model.id, { name: input.value }));
    input.value = model.name;
  }
</script>

<Section title="Name">
  <input class="input" aria-label="Name" autocomplete="off" value={model.name} onchange={rename} />
  <p class="help">{spec.summary}</p>
</Section>

<Section title="Settings">
  {#snippet actions()}
    {#if Object.keys(model.settings).length > 0}
      <Button variant="ghost" onclick={() => set({})}>Reset all</Button>
    {/if}
  {/snippet}
  {#each fields as [key, setting] (key)}
    <SettingField
      {setting}
      value={model.settings[key] ?? setting.initial}
      onchange={(value) => set({ ...model.settings, [key]: value })}
    />
  {:else}
    <p class="muted">There is nothing to set.</p>
  {/each}
</Section>
