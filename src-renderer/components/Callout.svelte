<!-- @component A message in the flow of a screen, with the buttons that deal with it. -->
<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Info from '@lucide/svelte/icons/info';
  import type { Snippet } from 'svelte';

  interface Props {
    tone?: 'info' | 'warning' | 'danger';
    message: string;
    children?: Snippet;
  }

  const { tone = 'info', message, children }: Props = $props();
  const Icon = $derived(tone === 'info' ? Info : CircleAlert);
</script>

<div class={tone} role={tone === 'danger' ? 'alert' : 'status'}>
  <Icon aria-hidden="true" />
  <p>{message}</p>
  {@render children?.()}
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--hover);
  }

  p {
    flex: 1;
    overflow-wrap: anywhere;
  }

  .warning {
    background: var(--warning-soft);
  }

  .warning > :global(svg) {
    color: var(--warning);
  }

  .danger {
    background: var(--danger-soft);
  }

  .danger > :global(svg) {
    color: var(--danger);
  }
</style>
