<!-- @component A box for each model, in its colour, that shows or hides it. -->
<script lang="ts">
  import type { Overlay } from './overlay.svelte';
  import { swatchOf, type Overlaid } from './series';

  const { overlay, models }: { overlay: Overlay; models: Overlaid[] } = $props();
  const shown = $derived(overlay.shown(models));
</script>

<div class="models" role="group" aria-label="Models shown">
  {#each models as model (model.id)}
    <label title={model.name}>
      <input
        type="checkbox"
        style:accent-color={swatchOf(model)}
        checked={shown.includes(model)}
        disabled={shown.length === 1 && shown[0] === model}
        onchange={({ currentTarget }) => overlay.show(model, currentTarget.checked)}
      />
      <span class="truncate">{model.name}</span>
    </label>
  {/each}
</div>

<style>
  .models {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2) var(--space-4);
  }

  label {
    display: flex;
    max-width: 14rem;
    min-height: 1.5rem;
    align-items: center;
    gap: 0.375rem;
    cursor: pointer;
  }

  input {
    flex: none;
    margin: 0;
  }
</style>
