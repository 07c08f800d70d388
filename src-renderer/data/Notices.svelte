<!-- @component All that was guessed, dropped or filled in, each beside the way to change it. -->
<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import type { TableSummary } from '$shared/table';
  import Card from '../components/Card.svelte';
  import CopyTableButton from '../components/CopyTableButton.svelte';
  import EmptyState from '../components/EmptyState.svelte';
  import { app } from '../store.svelte';
  import MergeAlike from './MergeAlike.svelte';
  import Answers from './import/Answers.svelte';
  import { view } from './view.svelte';

  const { summary, selected }: { summary: TableSummary; selected: number } = $props();

  const groups = $derived(
    (
      [
        { title: 'In reading the file', notices: summary.notices, tab: 'import', link: 'Import options' },
        { title: 'In preparing the rows', notices: app.plannedStudy?.notices ?? [], tab: 'design', link: 'Design' },
      ] as const
    ).filter(({ notices }) => notices.length > 0),
  );
</script>

<div class="notices">
  {#each groups as { title, notices, tab, link } (tab)}
    <Card {title} flush>
      {#snippet actions()}
        <CopyTableButton
          rows={() => [['Column', 'Notice'], ...notices.map(({ column, message }) => [column, message])]}
        />
      {/snippet}
      <ul class="plain-list">
        {#each notices as { message, column, offersMerge }, place (place)}
          <li class={{ selected: column === summary.columns[selected].name }}>
            <p>{message}</p>
            {#if offersMerge}<MergeAlike {column} />{/if}
            {#if app.data}<Answers data={app.data} {message} />{/if}
            <button
              type="button"
              class="link truncate"
              title={column}
              onclick={() => (column === undefined ? (view.tab = tab) : (view.column = column))}
            >
              {column ?? link}
            </button>
          </li>
        {/each}
      </ul>
    </Card>
  {:else}
    <EmptyState
      icon={CircleCheck}
      title="Nothing to report"
      message="Whatever is guessed, dropped or filled in is listed here."
    />
  {/each}
</div>

<style>
  .notices {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: var(--space-4);
    padding: var(--space-4);
    overflow-y: auto;
  }

  li {
    display: flex;
    align-items: baseline;
    gap: var(--space-4);
    padding: var(--space-2) var(--space-4);
    border-top: 1px solid var(--border);
  }

  li:last-child {
    border-radius: 0 0 var(--radius-lg) var(--radius-lg);
  }

  .selected {
    background: var(--accent-soft);
  }

  p {
    flex: 1;
    overflow-wrap: anywhere;
  }

  button {
    max-width: 11rem;
  }
</style>
