<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { Snippet } from 'svelte';

  interface Props {
    icon?: LucideIcon;
    title: string;
    /** What to do next. */
    message?: string;
    /** Buttons that do it. */
    children?: Snippet;
  }

  const { icon: Icon, title, message, children }: Props = $props();
</script>

<div class="empty">
  {#if Icon}<span class="icon"><Icon aria-hidden="true" /></span>{/if}
  <h2>{title}</h2>
  {#if message}<p class="muted">{message}</p>{/if}
  {#if children}<div class="actions">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: var(--space-1);
    padding: var(--space-6);
    text-align: center;
  }

  .icon {
    display: grid;
    margin-bottom: var(--space-2);
    padding: 0.625rem;
    border-radius: var(--radius-lg);
    background: var(--hover);
    color: var(--text-muted);
    font-size: 1.125rem;
  }

  h2 {
    font-size: var(--text-lg);
  }

  p {
    max-width: 28rem;
    overflow-wrap: anywhere;
  }

  .actions {
    display: flex;
    gap: var(--space-2);
    margin-top: var(--space-3);
  }
</style>
