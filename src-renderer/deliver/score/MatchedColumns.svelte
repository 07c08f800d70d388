<!-- @component Which of the file's columns each of the model's is read from. Those that need a look come first. -->
<script lang="ts">
  import { counted, formatFixed } from '$shared/format';
  import type { Matching, ModelOutline } from '$shared/scoring';
  import type { TablePreview } from '$shared/table';
  import Card from '../../components/Card.svelte';
  import { TYPES } from '../../data/columns';

  const SHOWN = { columns: 100, cells: 4 };

  const { outline, matching, preview }: { outline: ModelOutline; matching: Matching; preview: TablePreview } = $props();

  const matches = $derived(
    outline.inputs
      .map((input, index) => {
        const place = matching.places[index];
        const found = place < 0 ? null : preview.names[place];
        const cells = preview.rows.slice(0, SHOWN.cells).map((row) => row[place] || '–');
        return {
          ...input,
          found,
          cells: found === null ? '' : cells.join(' · '),
          urgency: found === null ? 2 : +(found !== input.name),
        };
      })
      .sort((a, b) => b.urgency - a.urgency),
  );
  const found = $derived(matches.filter(({ found }) => found !== null).length);
  const others = $derived(preview.names.length - found);
  const subtitle = $derived(
    [
      `Found ${formatFixed(found, 0)} of the model’s ${counted(matches.length, 'column')}.`,
      others > 0 && `${counted(others, 'other column is', 'other columns are')} passed on.`,
      matching.hasTarget && `The file gives ${outline.target}, so the errors are measured.`,
    ]
      .filter(Boolean)
      .join(' '),
  );

  let all = $state(false);
</script>

<Card title="How the columns match" {subtitle} flush>
  <table class="table" aria-label="Matched columns">
    <thead>
      <tr>
        <th scope="col">The model’s column</th>
        <th scope="col" class="type">Read as</th>
        <th scope="col">In the file</th>
        <th scope="col" class="cells">First values</th>
      </tr>
    </thead>
    <tbody>
      {#each all ? matches : matches.slice(0, SHOWN.columns) as { name, type, found, cells } (name)}
        <tr>
          <th scope="row" class="truncate" title={name}>{name}</th>
          <td class="muted">{TYPES[type].label}</td>
          <td class="truncate" title={found}>
            {#if found === null}<span class="badge danger">Not found</span>{:else}{found}{/if}
          </td>
          <td class="muted truncate" title={cells}>{cells}</td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#if !all && matches.length > SHOWN.columns}
    <button type="button" class="link" onclick={() => (all = true)}>
      Show {counted(matches.length - SHOWN.columns, 'more column')}
    </button>
  {/if}
</Card>

<style>
  table {
    table-layout: fixed;
  }

  tr > :first-child {
    padding-left: var(--space-4);
  }

  .type {
    width: 7rem;
  }

  .cells {
    width: 38%;
  }

  button {
    padding: var(--space-2) var(--space-4) var(--space-3);
  }
</style>
