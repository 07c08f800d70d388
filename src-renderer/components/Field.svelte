<!-- @component A row of a form: a label, its control, a reset where it has been changed, and one line of help. -->
<script lang="ts">
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';

  interface Props {
    label: string;
    help?: string;
    /** Takes the place of the help. */
    error?: string;
    onreset?: () => void;
    /** Is given the attributes that tie the control to its label and help. */
    children: Snippet<[{ id: string; 'aria-describedby': string }]>;
  }

  const { label, help, error, onreset, children }: Props = $props();
  const id = $props.id();

  function reset(): void {
    // The button is about to go, and the keyboard's place would go with it.
    document.getElementById(id)?.focus();
    onreset?.();
  }
</script>

<div class="field">
  <label for={id}>{label}</label>
  {#if onreset}<Button variant="ghost" icon={RotateCcw} label="Reset {label}" onclick={reset} />{/if}
  <div class="control">{@render children({ id, 'aria-describedby': `${id}-help` })}</div>
  <p id="{id}-help" class={['help', { error }]} role={error ? 'alert' : undefined}>{error ?? help}</p>
</div>

<style>
  .field {
    display: grid;
    grid-template-columns: minmax(min-content, 1fr) auto auto;
    align-items: center;
    gap: 0 var(--space-1);
  }

  label {
    font-weight: 500;
  }

  .control {
    display: grid;
    grid-column: 3;
    grid-template-columns: minmax(0, 1fr);
    min-width: 5.5rem;
  }

  p {
    grid-column: 1 / -1;
    margin: 0.125rem 0;
    overflow-wrap: anywhere;
  }

  p:empty {
    display: none;
  }

  .error {
    color: var(--danger);
  }
</style>
