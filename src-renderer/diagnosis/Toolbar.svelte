<!-- @component The choices above overlaid charts: the rows, whatever else is given, and the models to show. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { judgedSets } from '$shared/diagnosis';
  import type { Study } from '$shared/results';
  import { ROW_SETS } from '../charts/row-sets';
  import Segmented from '../components/Segmented.svelte';
  import type { Overlay } from './overlay.svelte';
  import { swatchOf, type Overlaid } from './series';

  interface Props {
    overlay: Overlay;
    /** Those that have predicted the chosen rows. */
    models: Overlaid[];
    study: Study;
    children?: Snippet;
  }

  const { overlay, models, study, children }: Props = $props();
  const shown = $derived(overlay.shown(models));
</script>

<div class="toolbar needs-script">
  {#if study.testRows > 0}
    <Segmented
      label="Rows"
      value={overlay.setIn(study)}
      options={judgedSets(study).map((value) => ({ value, label: ROW_SETS[value].label }))}
      onchange={(set) => overlay.chooseSet(set)}
    />
  {/if}
  {@render children?.()}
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
</div>

<style>
  .toolbar,
  .models {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2) var(--space-4);
  }

  .toolbar :global(select) {
    max-width: 16rem;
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
