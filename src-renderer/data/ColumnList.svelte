<!-- @component A line for each column. Only those near the view exist, as there may be thousands. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { counted, formatFixed } from '$shared/format';
  import type { TableSummary } from '$shared/table';
  import Button from '../components/Button.svelte';
  import CopyTableButton from '../components/CopyTableButton.svelte';
  import EmptyState from '../components/EmptyState.svelte';
  import { inView } from '../components/scroll';
  import type { SpreadsheetRows } from '../components/spreadsheet';
  import { matching, ROLES, setRole, TYPES, type ColumnRole } from './columns';
  import Distribution from './Distribution.svelte';
  import RoleSelect from './RoleSelect.svelte';
  import TypeSelect from './TypeSelect.svelte';
  import { exactValue, formatRange, formatShare, formatStatistic } from './values';
  import { view } from './view.svelte';

  const LINE = 34;
  /** Lines beyond the view, which Tab moves on to. */
  const MARGIN = 4 * LINE;

  const { summary, roles, selected }: { summary: TableSummary; roles: ColumnRole[]; selected: number } = $props();
  let box: HTMLElement;
  let top = $state(0);
  let height = $state(0);

  const roleOf = $derived(new Map(summary.columns.map((column, place) => [column, roles[place]])));
  const matches = $derived(matching(summary.columns, view.search));
  const shown = $derived(inView(top - MARGIN, height + 2 * MARGIN, LINE, matches.length));
  const above = $derived(shown[0] ?? 0);
  const others = $derived(matches.filter((column) => ['predictor', 'ignored'].includes(roleOf.get(column)!)));
  const usable = $derived(others.filter(({ type }) => type !== 'text'));
  const these = $derived(view.search.trim() ? 'these' : 'all');

  const ticked = $derived(new Set(view.ticked));
  const tickedMatches = $derived(matches.filter(({ name }) => ticked.has(name)).length);
  /** Where a range that is chosen with Shift starts. */
  let anchor = view.column;

  function tick(names: string[], on: boolean): void {
    const changed = new Set(names);
    view.ticked = [...view.ticked.filter((name) => !changed.has(name)), ...(on ? names : [])];
  }

  function click({ target, shiftKey, ctrlKey, metaKey }: MouseEvent, place: number): void {
    const names = matches.map(({ name }) => name);
    const from = shiftKey && anchor !== null ? names.indexOf(anchor) : -1;
    const onBox = target instanceof HTMLInputElement;
    const on = onBox ? target.checked : shiftKey || !ticked.has(names[place]);
    if (from >= 0) tick(names.slice(Math.min(from, place), Math.max(from, place) + 1), on);
    else if (onBox || ctrlKey || metaKey) tick([names[place]], on);
    else view.ticked = [];
    view.column = anchor = names[place];
  }

  onMount(() => {
    const middle = matches.indexOf(summary.columns[selected]) * LINE - box.clientHeight / 2;
    // The table gets its height only once the box has been measured.
    if (view.column !== null) requestAnimationFrame(() => box?.scrollTo({ top: middle }));
  });

  function forSpreadsheet(): SpreadsheetRows {
    const lines = matches.map((column) => {
      const { name, type, missing, distinct, numbers } = column;
      const figures = [numbers?.mean, numbers?.min, numbers?.max].map((value) => exactValue(column, value ?? null));
      return [name, TYPES[type].label, ROLES[roleOf.get(column)!], missing, distinct, ...figures];
    });
    return [['Column', 'Type', 'Role', 'Missing', 'Distinct', 'Mean', 'Minimum', 'Maximum'], ...lines];
  }
</script>

<div class="tools">
  <input
    class="input"
    type="search"
    placeholder="Find a column"
    aria-label="Find a column"
    bind:value={view.search}
    oninput={() => box.scrollTo({ top: 0 })}
  />
  <span class="help" role="status">{counted(matches.length, 'column')}</span>
  <Button variant="ghost" disabled={!usable.length} onclick={() => setRole(usable, 'predictor')}>Use {these}</Button>
  <Button variant="ghost" disabled={!others.length} onclick={() => setRole(others, 'ignored')}>Ignore {these}</Button>
  <CopyTableButton rows={forSpreadsheet} />
</div>

<div class="box" bind:this={box} bind:clientHeight={height} onscroll={() => (top = box.scrollTop)}>
  {#if matches.length === 0}
    <EmptyState title="No column has that in its name" message="Try a shorter part of the name." />
  {:else}
    <table class="table" aria-label="Columns" aria-rowcount={matches.length + 1} style:--line="{LINE}px">
      <thead>
        <tr aria-rowindex="1">
          <th class="tick">
            <input
              type="checkbox"
              aria-label="Select {these} columns"
              checked={tickedMatches === matches.length}
              indeterminate={tickedMatches > 0 && tickedMatches < matches.length}
              onchange={({ currentTarget }) =>
                tick(
                  matches.map(({ name }) => name),
                  currentTarget.checked,
                )}
            />
          </th>
          <th class="name">Column</th>
          <th class="choice">Type</th>
          <th class="choice">Role</th>
          <th class="number count">Missing</th>
          <th class="number count">Distinct</th>
          <th class="number mean">Mean</th>
          <th>Range</th>
          <th class="picture">Distribution</th>
        </tr>
      </thead>
      <tbody>
        <tr aria-hidden="true" style:height="{above * LINE}px"></tr>
        {#each shown as place (place)}
          {const column = $derived(matches[place])}
          {const { name, missing, distinct, numbers } = $derived(column)}
          {const role = $derived(roleOf.get(column)!)}
          {const mean = $derived(numbers ? formatStatistic(column, numbers.mean) : '')}
          <tr
            class={[
              'line',
              {
                selected: ticked.size > 1 ? ticked.has(name) : column === summary.columns[selected],
                muted: role === 'ignored',
              },
            ]}
            aria-rowindex={place + 2}
            onclick={(event) => click(event, place)}
            onfocusin={() => (view.column = name)}
          >
            <td class="tick"><input type="checkbox" aria-label="Select {name}" checked={ticked.has(name)} /></td>
            <th scope="row" class="truncate" title={name}>{name}</th>
            <td class="choice"><TypeSelect {column} label="Type of {name}" quiet /></td>
            <td class="choice {role}"><RoleSelect {column} {role} label="Role of {name}" quiet /></td>
            <td class={['number', { missing: missing > 0 }]} title={counted(missing, 'row')}>
              {missing > 0 ? formatShare(missing / summary.rows) : '–'}
            </td>
            <td class="number truncate" title={formatFixed(distinct, 0)}>{formatFixed(distinct, 0)}</td>
            <td class="number truncate" title={mean}>{mean}</td>
            <td class="truncate muted" title={formatRange(column)}>{formatRange(column)}</td>
            <td class="picture"><div><Distribution {column} /></div></td>
          </tr>
        {/each}
        <tr aria-hidden="true" style:height="{(matches.length - above - shown.length) * LINE}px"></tr>
      </tbody>
    </table>
  {/if}
</div>

<style>
  .tools {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    padding: var(--space-2) var(--space-3) var(--space-2) var(--space-4);
    border-bottom: 1px solid var(--border);
  }

  .tools input {
    width: 15rem;
  }

  .tools span {
    flex: 1;
    margin-left: var(--space-2);
  }

  .box {
    flex: 1;
    overflow: auto;
    background: var(--surface);
    container-type: size;
    overflow-anchor: none;
    scroll-padding-top: 2rem;
  }

  table {
    border-collapse: separate;
    border-spacing: 0;
    table-layout: fixed;
  }

  th,
  td {
    padding-inline: var(--space-2);
  }

  .tick {
    width: 2rem;
    padding-inline: var(--space-4) 0;
  }

  .tick input {
    display: block;
    margin: 0;
  }

  thead th {
    position: sticky;
    top: 0;
    z-index: 1;
    background: var(--background);
  }

  .line > * {
    height: var(--line);
    padding-block: 0;
    user-select: none;
  }

  .line:hover:not(.selected) {
    background: var(--background);
  }

  .name {
    width: 23%;
  }

  .choice {
    width: 6.25rem;
  }

  td.choice {
    padding: 0 2px 0 0;
  }

  td.choice > :global(*) {
    display: flex;
  }

  .target,
  .weight {
    color: var(--accent);
    font-weight: 600;
  }

  .count {
    width: 4.5rem;
  }

  .mean {
    width: 6rem;
  }

  .missing {
    color: var(--warning);
  }

  .picture {
    width: 9rem;
    padding-right: var(--space-4);
  }

  .picture div {
    height: 1.25rem;
  }

  @container (width < 56rem) {
    .picture {
      display: none;
    }
  }
</style>
