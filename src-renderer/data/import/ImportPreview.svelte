<!-- @component The top of the file as it is being split into cells. -->
<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import type { DataState } from '$shared/protocol';
  import { COMMANDS } from '../../commands';
  import Button from '../../components/Button.svelte';
  import Callout from '../../components/Callout.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import { app, attempt, main } from '../../store.svelte';
  import { view } from '../view.svelte';
  import Answers from './Answers.svelte';
  import { choiceAskedBy, choicesFor } from './choices';
  import SheetChoice from './SheetChoice.svelte';

  const MOST_COLUMNS = 40;

  const { data }: { data: DataState } = $props();
  const { fileName, options, preview, summary, error } = $derived(data);
  const names = $derived(preview?.names.slice(0, MOST_COLUMNS) ?? []);
</script>

{#snippet remedies()}
  {#if error && choiceAskedBy(error, data)}
    <Answers {data} message={error} />
  {:else}
    <Button onclick={() => attempt(main.setImportOptions(options))}>Read again</Button>
    <Button onclick={COMMANDS.open}>Open another file…</Button>
  {/if}
  {#if app.waiting !== null}
    <Button title="Your work on {app.waiting} is still there" onclick={() => attempt(main.returnToWaiting())}>
      Back to my table
    </Button>
  {/if}
{/snippet}

{#if preview}
  <div class="status">
    {#if error}
      <Callout tone="danger" message={error} children={remedies} />
    {/if}
    <SheetChoice {data} />
    <div class="caption">
      <p class="muted">
        {summary || error ? 'The top of the file.' : 'The top of the file, while the rest is read.'}
        {#if preview.names.length > MOST_COLUMNS}Only its first {MOST_COLUMNS} columns are shown.{/if}
        {#if choicesFor(data).length > 0}If it looks wrong, change the options on the right.{/if}
      </p>
      {#if summary}<button type="button" class="link" onclick={() => (view.tab = 'rows')}>Show all rows</button>{/if}
    </div>
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to reach whatever scrolls) -->
  <section aria-label="Preview" tabindex="0">
    <table class="table">
      <thead>
        <tr>
          {#each names as name, place (place)}<th class="truncate" title={name}>{name}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each preview.rows as row, line (line)}
          <tr>
            {#each names.keys() as place (place)}<td class="truncate" title={row[place]}>{row[place]}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </section>
{:else if error}
  <EmptyState icon={CircleAlert} title="The file could not be read" message={error} children={remedies} />
{:else}
  <EmptyState title="Reading {fileName}…" message="Its first rows will show here in a moment." />
{/if}

<style>
  .status {
    display: grid;
    gap: var(--space-3);
    padding: var(--space-3) var(--space-4);
    border-bottom: 1px solid var(--border);
  }

  .caption {
    display: flex;
    align-items: baseline;
    gap: var(--space-4);
  }

  p {
    flex: 1;
  }

  section {
    flex: 1;
    overflow: auto;
    outline-offset: -2px;
    background: var(--surface);
  }

  table {
    width: auto;
    border-collapse: separate;
    border-spacing: 0;
  }

  th,
  td {
    max-width: 24rem;
    padding-block: var(--space-1);
    border-right: 1px solid var(--border);
    border-bottom: 1px solid var(--border);
  }

  th {
    position: sticky;
    top: 0;
    background: var(--background);
    color: var(--text);
    font-weight: 600;
  }
</style>
