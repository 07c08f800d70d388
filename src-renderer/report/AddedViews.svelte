<!-- @component A button that lists the views that were added to the report, and lets them be removed. -->
<script lang="ts">
  import FileDown from '@lucide/svelte/icons/file-down';
  import FileText from '@lucide/svelte/icons/file-text';
  import X from '@lucide/svelte/icons/x';
  import { results } from '../compare/results.svelte';
  import Button from '../components/Button.svelte';
  import Dialog from '../components/Dialog.svelte';
  import { app, attempt, main } from '../store.svelte';
  import { saveReport } from './save';

  let list: Dialog;
  const count = $derived(app.added.filter(({ stale }) => !stale).length);
</script>

<Button icon={FileText} onclick={() => list.open()}>Report{count > 0 ? ` (${count})` : ''}</Button>
<Dialog title="Views added to the report" bind:this={list}>
  {#if app.added.length === 0}
    <p class="muted">None yet. “Add to report” keeps a view as it stands, to go with the comparison of the models.</p>
  {:else}
    <ul>
      {#each app.added as { id, title, stale, holdsRows } (id)}
        <li>
          <div>
            <p class={{ muted: stale }}>{title}</p>
            {#if stale}
              <p class="help">Out of date, and left out.</p>
            {:else if holdsRows}
              <p class="help">Holds values of single rows.</p>
            {/if}
          </div>
          <Button variant="ghost" icon={X} label="Remove {title}" onclick={() => attempt(main.removeView(id))} />
        </li>
      {/each}
    </ul>
  {/if}
  {#if results.current.length === 0}<p class="help">A report can be saved once a model has been run.</p>{/if}
  {#snippet buttons()}
    <Button type="submit">Close</Button>
    <Button
      type="submit"
      variant="primary"
      icon={FileDown}
      disabled={results.current.length === 0}
      onclick={saveReport}
    >
      Save report
    </Button>
  {/snippet}
</Dialog>

<style>
  ul {
    justify-self: stretch;
    max-height: 50vh;
    margin: 0;
    padding: 0;
    overflow: auto;
  }

  li {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2);
    padding: var(--space-1) 0;
    border-top: 1px solid var(--border);
    overflow-wrap: anywhere;
  }
</style>
