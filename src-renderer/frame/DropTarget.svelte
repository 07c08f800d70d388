<!-- @component Makes the whole window a place to drop a file. -->
<script lang="ts">
  import FileUp from '@lucide/svelte/icons/file-up';
  import { openDropped } from '../commands';
  import EmptyState from '../components/EmptyState.svelte';
  import { app } from '../store.svelte';
  import { dropClaim } from './drops.svelte';

  /** Entering one element comes before leaving the last, so this is zero only outside the window. */
  let entered = $state(0);
  const claim = $derived(dropClaim());

  /** Takes over drags of files, and leaves drags of text alone. */
  function forFiles(action?: (files: FileList) => unknown): (event: DragEvent) => void {
    return (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      action?.(event.dataTransfer.files);
    };
  }

  function drop(files: FileList): void {
    entered = 0;
    void (claim?.take ?? openDropped)(files);
  }
</script>

<svelte:window
  ondragenter={forFiles(() => entered++)}
  ondragleave={forFiles(() => (entered = Math.max(0, entered - 1)))}
  ondragover={forFiles()}
  ondrop={forFiles(drop)}
/>

{#if entered > 0}
  <div>
    <EmptyState
      icon={FileUp}
      title={claim?.title ?? 'Drop to open'}
      message={app.project?.unsaved && !claim
        ? `Your work on ${app.project.name} is kept, and Start offers it again.`
        : undefined}
    />
  </div>
{/if}

<style>
  div {
    position: fixed;
    inset: var(--space-2);
    z-index: 30;
    display: flex;
    border: 2px dashed var(--accent);
    border-radius: var(--radius-lg);
    background: color-mix(in srgb, var(--accent-soft) 94%, transparent);
    pointer-events: none;
  }
</style>
