<!-- @component The project's costs of mistakes. -->
<script lang="ts">
  import { COSTS } from '$shared/decisions';
  import { changeDesign } from '../data/columns';
  import ClassField from '../models/ClassField.svelte';
  import { app } from '../store.svelte';

  const { classes, open = false }: { classes: string[]; open?: boolean } = $props();
</script>

<ClassField
  setting={COSTS}
  value={app.design.costs ?? COSTS.initial}
  {classes}
  {open}
  onchange={(costs) => changeDesign({ costs: String(costs) })}
/>
