<!-- @component Cards side by side where there is room, those of a row equally tall. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { children }: { children: Snippet } = $props();
</script>

<div>{@render children()}</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-4);
  }

  div > :global(section) {
    display: grid;
    flex: 1 1 var(--card-width, 25rem);
    grid-template: auto 1fr / minmax(0, 1fr);
  }

  div > :global(section:has(.beside)) {
    flex-basis: calc(2 * var(--card-width, 25rem));
  }
</style>
