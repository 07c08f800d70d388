<!-- @component A button that lists the views that were added to the report, and lets them be removed. -->
<script lang="ts">
  import FileDown from '@lucide/svelte/icons/file-down';
  import FileText from '@lucide/svelte/icons/file-text';
  import { results } from '../compare/results.svelte';
  import Button from '../components/Button.svelte';
  import Dialog from '../components/Dialog.svelte';
  import { app } from '../store.svelte';
  import AddedList from './AddedList.svelte';
  import { saveReport } from './save';

  let list: Dialog;
  const count = $derived(app.added.filter(({ stale }) => !stale).length);
</script>

<Button icon={FileText} onclick={() => list.open()}>Report{count > 0 ? ` (${count})` : ''}</Button>
<Dialog title="Views added to the report" bind:this={list}>
  {#if app.added.length === 0}
    <p class="muted">None yet. “Add to report” keeps a view as it stands, to go with the comparison of the models.</p>
  {:else}
    <AddedList />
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
