<!-- @component Cards side by side where there is room, those of a row equally tall. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { children }: { children: Snippet } = $props();
</script>

<div>{@render children()}</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, var(--card-width, 25rem)), 1fr));
    gap: var(--space-4);
  }

  div > :global(section) {
    display: grid;
    grid-template: auto 1fr / minmax(0, 1fr);
  }
</style>
