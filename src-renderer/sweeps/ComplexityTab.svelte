<script lang="ts">
  import type { TabProps } from '../compare/tabs';
  import LearningCurves from './LearningCurves.svelte';
  import SettingSweep from './SettingSweep.svelte';

  const { selected, study }: TabProps = $props();
</script>

<SettingSweep {study} selectedId={selected.id} />
<LearningCurves {study} selectedId={selected.id} />
