<!-- @component Chooses among the single trees, and the ensembles whose trees can be shown. -->
<script lang="ts">
  import { tick } from 'svelte';
  import Select from '../components/Select.svelte';
  import { app } from '../store.svelte';
  import { showTreeOf } from './members/choice.svelte';

  const { modelId = '' }: { modelId?: string } = $props();
  const models = $derived(app.models.filter(({ kind, result }) => kind === 'tree' || result?.members));

  async function choose(id: string): Promise<void> {
    showTreeOf(models.find((model) => model.id === id)!);
    // The screen may be built anew, and this control with it.
    await tick();
    document.getElementById('tree-choice')?.focus();
  }
</script>

{#if models.some(({ id }) => id !== modelId)}
  <Select
    id="tree-choice"
    label="Tree to show"
    value={modelId}
    options={[
      ...(modelId ? [] : [{ value: '', label: 'Choose an ensemble', disabled: true }]),
      ...models.map(({ id, name }) => ({ value: id, label: name })),
    ]}
    onchange={choose}
  />
{/if}
