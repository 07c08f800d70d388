<!-- @component Cards side by side where there is room, those of a row equally tall. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  /** `even` keeps the cards of a last, short row as narrow as the rest. */
  const { even = false, children }: { even?: boolean; children: Snippet } = $props();
</script>

<div class={{ even }}>{@render children()}</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-4);
  }

  .even {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, var(--card-width, 25rem)), 1fr));
  }

  .even > :global(section:has(.beside)) {
    grid-column: 1 / -1;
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
