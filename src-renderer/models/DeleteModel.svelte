<!-- @component Asks first where results or settings would be lost. -->
<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { ModelEntry } from '$shared/protocol';
  import Button from '../components/Button.svelte';
  import { attempt, main } from '../store.svelte';

  const { model }: { model: ModelEntry } = $props();
  const id = $props.id();
  let dialog: HTMLDialogElement;

  const remove = (): Promise<void> => attempt(main.removeModel(model.id));

  function ask(): void {
    if (model.result || model.progress !== null || Object.keys(model.settings).length > 0) dialog.showModal();
    else void remove();
  }
</script>

<Button variant="ghost" icon={Trash} label="Delete model" onclick={ask} />

<dialog class="popup" aria-labelledby={id} bind:this={dialog}>
  <form method="dialog">
    <h2 {id}>Delete {model.name}?</h2>
    <p class="muted">Its settings and results go with it.</p>
    <div>
      <Button type="submit">Keep</Button>
      <Button type="submit" variant="primary" onclick={remove}>Delete</Button>
    </div>
  </form>
</dialog>

<style>
  dialog {
    width: 22rem;
    padding: var(--space-4);
    color: inherit;
  }

  dialog::backdrop {
    background: #0006;
  }

  h2 {
    font-size: var(--text-lg);
    overflow-wrap: anywhere;
  }

  div {
    display: flex;
    justify-content: flex-end;
    gap: var(--space-2);
    margin-top: var(--space-4);
  }
</style>
