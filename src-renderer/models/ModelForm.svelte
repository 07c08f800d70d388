<!-- @component The name of a model, and a field for each setting in its learner's description. -->
<script lang="ts">
  import { LEARNERS } from '$shared/learners';
  import type { ModelEntry } from '$shared/protocol';
  import { isByClass, settingsInUse, type LearnerSpec, type SettingValue, type SettingValues } from '$shared/settings';
  import { isOverridden } from '$shared/studio';
  import Button from '../components/Button.svelte';
  import Section from '../components/Section.svelte';
  import SettingField from '../components/SettingField.svelte';
  import { editSettings } from '../edits';
  import PairsField from '../learners/linear/PairsField.svelte';
  import PowersField from '../learners/linear/PowersField.svelte';
  import MembersField from '../learners/stack/MembersField.svelte';
  import { app, attempt, main } from '../store.svelte';
  import ClassField from './ClassField.svelte';
  import ConstraintField from './ConstraintField.svelte';

  const { model }: { model: ModelEntry } = $props();
  const spec: LearnerSpec = $derived(LEARNERS[model.kind]);
  const fields = $derived(
    settingsInUse(spec, model.settings, app.plannedStudy?.task).filter(([key]) => !isOverridden(key, model.shape)),
  );
  const classes = $derived(app.plannedStudy?.classes.slice(0, app.plannedStudy.learnedClasses) ?? []);

  const set = (settings: SettingValues): Promise<void> => attempt(editSettings(model.id, settings));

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
      <Button variant="ghost" onclick={() => attempt(main.changeModel(model.id, { settings: {} }))}>Reset all</Button>
    {/if}
  {/snippet}
  {#each fields as [key, setting] (key)}
    {const value = $derived(model.settings[key] ?? setting.initial)}
    {const onchange = (changed: SettingValue): Promise<void> => set({ [key]: changed })}
    {#if isByClass(setting)}
      <ClassField {setting} value={String(value)} {classes} {onchange} />
    {:else if setting.kind === 'perColumn'}
      <ConstraintField {setting} value={String(value)} {classes} {onchange} />
    {:else if setting.kind === 'powers'}
      <PowersField {setting} value={String(value)} {onchange} />
    {:else if setting.kind === 'pairs'}
      <PairsField {setting} value={String(value)} {onchange} />
    {:else if setting.kind === 'members'}
      <!-- Weights that were given for other members mean nothing for these. -->
      <MembersField {setting} value={String(value)} onchange={(members) => set({ members, weights: 'auto' })} />
    {:else}
      <SettingField {setting} {value} {onchange} />
    {/if}
  {:else}
    <p class="muted">There is nothing to set.</p>
  {/each}
</Section>
