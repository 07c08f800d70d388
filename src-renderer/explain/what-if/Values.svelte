<!-- @component The row's values, a few at a time, to be changed. -->
<script lang="ts">
  import { counted, formatNumber } from '$shared/format';
  import type { Cell, Departure } from '$shared/what-if';
  import Button from '../../components/Button.svelte';
  import Card from '../../components/Card.svelte';
  import { matching } from '../../data/columns';
  import { rowChanges } from './changes.svelte';
  import type { Entry } from './entries';
  import ValueRow from './ValueRow.svelte';

  interface Props {
    entries: Entry[];
    /** Those that differ from the row's own. */
    values: Map<string, Cell>;
    departures: Departure[];
    /** Whether `entries` are in order of importance. */
    ranked: boolean;
  }

  const PAGE = 30;

  const { entries, values, departures, ranked }: Props = $props();
  let search = $state('');
  let pages = $state(1);

  const named = $derived(new Map(entries.map((entry) => [entry.name, entry])));
  const found = $derived(
    matching(
      entries.map(({ summary }) => summary),
      search,
    ).map(({ name }) => named.get(name)!),
  );
  const departed = $derived(new Map(departures.map((departure) => [departure.column, departure])));
  const flagged = $derived(new Set([...departed.keys()].slice(0, PAGE)));
  /** What is changed or flagged stays within reach, however far down it is. */
  const shown = $derived(
    found.filter(({ name }, place) => place < pages * PAGE || values.has(name) || flagged.has(name)),
  );
</script>

<Card title="Values" subtitle={ranked ? 'Most important first' : 'In the table’s order'} flush>
  {#snippet actions()}
    <input class="input" type="search" aria-label="Find a column" placeholder="Find a column" bind:value={search} />
    <Button disabled={rowChanges.all.length === 0} onclick={() => rowChanges.clear()}>Reset all</Button>
  {/snippet}
  <ul class="plain-list" aria-label="Values">
    {#each shown as entry (entry.name)}
      <ValueRow
        {entry}
        value={values.has(entry.name) ? (values.get(entry.name) ?? null) : entry.own}
        departure={departed.get(entry.name)}
        onset={(value) => rowChanges.set(entry.name, value, entry.own)}
      />
    {/each}
  </ul>
  {#if found.length === 0}
    <p class="muted" role="status">The models use no column of that name.</p>
  {:else if shown.length < found.length}
    <p class="muted">
      {formatNumber(shown.length)} of {counted(found.length, 'column')}.
      <button type="button" class="link" onclick={() => pages++}>Show more</button>
    </p>
  {/if}
</Card>

<style>
  input {
    width: 9rem;
  }

  ul {
    padding-bottom: var(--space-2);
  }

  p {
    padding: 0 var(--space-4) var(--space-4);
  }
</style>
