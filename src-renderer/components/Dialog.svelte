<!-- @component A question that has to be answered first. Any submit button closes it, as does Escape. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    wide?: boolean;
    children: Snippet;
    buttons: Snippet;
  }

  const { title, wide = false, children, buttons }: Props = $props();
  const id = $props.id();
  let dialog: HTMLDialogElement;

  export const open = (): void => dialog.showModal();
  export const close = (): void => dialog.close();
</script>

<dialog class={['popup', { wide }]} aria-labelledby={id} bind:this={dialog}>
  <form method="dialog">
    <h2 {id}>{title}</h2>
    {@render children()}
    <div>{@render buttons()}</div>
  </form>
</dialog>

<style>
  dialog {
    width: 24rem;
    padding: var(--space-4);
    color: inherit;
  }

  .wide {
    width: 42rem;
  }

  dialog::backdrop {
    background: #0006;
  }

  form {
    display: grid;
    gap: var(--space-3);
    justify-items: start;
  }

  h2 {
    font-size: var(--text-lg);
    overflow-wrap: anywhere;
  }

  div {
    display: flex;
    justify-self: end;
    gap: var(--space-2);
  }
</style>
