<!-- @component One titled part of a details panel. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, actions, children }: { title: string; actions?: Snippet; children: Snippet } = $props();
</script>

<section>
  <header>
    <h2 class="truncate" {title}>{title}</h2>
    {@render actions?.()}
  </header>
  {@render children()}
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.625rem;
    padding: var(--space-2) var(--space-4) var(--space-4);
    border-bottom: 1px solid var(--border);
  }

  section:last-child {
    border-bottom: 0;
  }

  header {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    height: var(--control-height);
    margin-bottom: calc(-1 * var(--space-1));
  }

  h2 {
    flex: 1;
  }
</style>
