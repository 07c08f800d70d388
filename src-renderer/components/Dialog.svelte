<!-- @component A question that has to be answered first. Any submit button closes it, as does Escape. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, children, buttons }: { title: string; children: Snippet; buttons: Snippet } = $props();
  const id = $props.id();
  let dialog: HTMLDialogElement;

  export const open = (): void => dialog.showModal();
</script>

<dialog class="popup" aria-labelledby={id} bind:this={dialog}>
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
