<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import Button from '../components/Button.svelte';
  import Callout from '../components/Callout.svelte';
  import { app } from '../store.svelte';
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && (app.errors = [])} />

<div class="toasts">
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
  }

  .toast {
    border-radius: var(--radius);
    box-shadow: var(--shadow);
  }
</style>
