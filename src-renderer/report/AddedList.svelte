<!-- @component The views that were added to the report, each with a button that removes it. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import Button from '../components/Button.svelte';
  import { app, attempt, main } from '../store.svelte';
</script>

<ul>
  {#each app.added as { id, title, stale, holdsRows } (id)}
    <li>
      <div>
        <p class={{ muted: stale }}>{title}</p>
        {#if stale}
          <p class="help">Out of date, and left out.</p>
        {:else if holdsRows}
          <p class="help">Holds values of single rows.</p>
        {/if}
      </div>
      <Button variant="ghost" icon={X} label="Remove {title}" onclick={() => attempt(main.removeView(id))} />
    </li>
  {/each}
</ul>

<style>
  ul {
    justify-self: stretch;
    max-height: 50vh;
    margin: 0;
    padding: 0;
    overflow: auto;
  }

  li {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2);
    padding: var(--space-1) 0;
    border-top: 1px solid var(--border);
    overflow-wrap: anywhere;
  }
</style>
