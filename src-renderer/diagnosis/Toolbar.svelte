<!-- @component The choices above overlaid charts: the rows, whatever else is given, and the models to show. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { judgedSets } from '$shared/diagnosis';
  import type { Study } from '$shared/results';
  import { ROW_SETS } from '../charts/row-sets';
  import Segmented from '../components/Segmented.svelte';
  import ModelChoice from './ModelChoice.svelte';
  import type { Overlay } from './overlay.svelte';
  import type { Overlaid } from './series';

  interface Props {
    overlay: Overlay;
    /** Those that have predicted the chosen rows. */
    models: Overlaid[];
    study: Study;
    children?: Snippet;
  }

  const { overlay, models, study, children }: Props = $props();
</script>

<div class="choice-bar needs-script">
  {#if study.testRows > 0}
    <Segmented
      label="Rows"
      value={overlay.setIn(study)}
      options={judgedSets(study).map((value) => ({ value, label: ROW_SETS[value].label }))}
      onchange={(set) => overlay.chooseSet(set)}
    />
  {/if}
  {@render children?.()}
  <ModelChoice {overlay} {models} />
</div>
