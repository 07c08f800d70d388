<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import Button from '../components/Button.svelte';
  import Callout from '../components/Callout.svelte';
  import { projectEditor } from '../project/undo.svelte';
  import { app } from '../store.svelte';

  const NEWS_MILLISECONDS = 8000;

  $effect(() => {
    if (!app.news) return;
    const timer = setTimeout(() => (app.news = null), NEWS_MILLISECONDS);
    return () => clearTimeout(timer);
  });
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && (app.errors = [])} />

<div class="toasts">
  {#if app.news}
    <div class="toast news">
      <Callout message={app.news.message}>
        {#if app.news.undoable}<Button onclick={() => projectEditor.move('undo')}>Undo</Button>{/if}
      </Callout>
    </div>
  {/if}
  {#each app.errors as message (message)}
    <div class="toast">
      <Callout tone="danger" {message}>
        <Button
          variant="ghost"
          icon={X}
          label="Close message"
          onclick={() => (app.errors = app.errors.filter((other) => other !== message))}
        />
      </Callout>
    </div>
  {/each}
</div>

<style>
  .toasts {
    position: absolute;
    bottom: 3rem;
    left: 50%;
    z-index: 20;
    display: grid;
    gap: var(--space-2);
    width: 30rem;
    translate: -50%;
    pointer-events: none;
  }

  /* News has no button to close it, so it must not stand in the way of what is under it. */
  .toast:not(.news),
  .news :global(button) {
    pointer-events: auto;
  }

  .news {
    justify-self: center;
  }

  .toast {
    border-radius: var(--radius);
    box-shadow: var(--shadow);
  }
</style>
