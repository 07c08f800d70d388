<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';

  interface Props extends HTMLButtonAttributes {
    variant?: 'primary' | 'secondary' | 'ghost';
    icon?: LucideIcon;
    /** Names a button that shows only its icon. */
    label?: string;
  }

  const { variant = 'secondary', icon: Icon, label, children, ...rest }: Props = $props();
</script>

<button type="button" aria-label={label} title={label} {...rest} class={[variant, { square: !children }]}>
  {#if Icon}<Icon aria-hidden="true" />{/if}
  {@render children?.()}
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 0.375rem;
    height: var(--control-height);
    padding: 0 0.625rem;
    border: 1px solid transparent;
    border-radius: var(--radius);
    font-weight: 500;
    white-space: nowrap;
    transition: background 80ms;
  }

  button:disabled {
    opacity: 0.45;
  }

  button:hover:enabled {
    background: var(--hover);
    color: var(--text);
  }

  .square {
    width: var(--control-height);
    padding: 0;
  }

  .secondary {
    border-color: var(--border-strong);
    background: var(--surface);
  }

  .ghost {
    color: var(--text-muted);
  }

  .primary {
    padding: 0 var(--space-3);
    outline-offset: 2px;
    background: var(--accent);
    color: var(--on-accent);
  }

  button.primary:hover:enabled {
    background: var(--accent-hover);
    color: var(--on-accent);
  }
</style>
