<!-- @component Sets `chosenRow`: by its number, at random, or as one that a model predicted worst. -->
<script lang="ts">
  import { chosenRow } from './row.svelte';

  const { modelId }: { modelId: string } = $props();
</script>

<span data-model={modelId}>Row {chosenRow.row + 1}</span>
