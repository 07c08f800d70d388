<!-- @component Asks first where results or settings would be lost. -->
<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { ModelEntry } from '$shared/protocol';
  import Button from '../components/Button.svelte';
  import Dialog from '../components/Dialog.svelte';
  import { attempt, main } from '../store.svelte';

  const { model }: { model: ModelEntry } = $props();
  let dialog: Dialog;

  const remove = (): Promise<void> => attempt(main.removeModel(model.id));

  function ask(): void {
    if (model.result || model.progress !== null || Object.keys(model.settings).length > 0) dialog.open();
    else void remove();
  }
</script>

<Button variant="ghost" icon={Trash} label="Delete model" onclick={ask} />

<Dialog title="Delete {model.name}?" bind:this={dialog}>
  <p class="muted">Its settings and results go with it.</p>
  {#snippet buttons()}
    <Button type="submit">Keep</Button>
    <Button type="submit" variant="primary" onclick={remove}>Delete</Button>
  {/snippet}
</Dialog>
