<!-- @component Keeps the desktop's menus in step with the page. -->
<script lang="ts">
  import { bridge } from '../bridge';
  import { app } from '../store.svelte';
  import { stepLabel, undoing } from './undo.svelte';

  const undo = $derived(stepLabel(undoing.editor, 'undo'));
  const redo = $derived(stepLabel(undoing.editor, 'redo'));
  const embeds = $derived(app.project?.embeds ?? null);

  $effect(() => void bridge.showInMenu?.({ undo, redo, embeds }));
</script>

<svelte:window onfocusin={undoing.followFocus} onfocusout={undoing.followFocus} />
