<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { AppState } from '$shared/protocol';
  import { openPath } from '../commands';

  const { title, icon: Icon, files }: { title: string; icon: LucideIcon; files: AppState['recent'] } = $props();
</script>

{#if files.length > 0}
  <section aria-label={title}>
    <h2>{title}</h2>
    <ul class="plain-list">
      {#each files as { path, name } (path)}
        <li>
          <button type="button" title={path} onclick={() => openPath(path)}>
            <Icon class="muted" aria-hidden="true" />
            <strong class="truncate">{name}</strong>
            <span class="help truncate">{path.slice(0, -name.length - 1)}</span>
          </button>
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  h2 {
    margin-bottom: var(--space-2);
  }

  ul {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    margin: 0 calc(-1 * var(--space-2));
  }

  button {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    width: 100%;
    padding: 0.375rem var(--space-2);
    border-radius: var(--radius);
  }

  button:hover {
    background: var(--hover);
  }

  strong {
    font-weight: 500;
  }

  span {
    flex: 1;
  }
</style>
