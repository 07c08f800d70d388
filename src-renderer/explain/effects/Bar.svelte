<!-- @component A line of choices above a view. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, children }: { label: string; children: Snippet } = $props();
</script>

<div class="choice-bar" role="group" aria-label={label}>{@render children()}</div>
