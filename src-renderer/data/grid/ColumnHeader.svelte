<script lang="ts">
  import type { ColumnSummary } from '$shared/table';
  import { ROLES, TYPES, type ColumnRole } from '../columns';
  import Distribution from '../Distribution.svelte';
  import { formatExtent, formatShare } from '../values';

  interface Props {
    column: ColumnSummary;
    role: ColumnRole;
    place: number;
    rows: number;
    selected: boolean;
    /** Shows the name alone. */
    brief: boolean;
    onselect: () => void;
  }

  const { column, role, place, rows, selected, brief, onselect }: Props = $props();
  const { label, icon: Icon } = $derived(TYPES[column.type]);
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the grid has the focus and the keys) -->
<div
  class={['column', { selected, ignored: role === 'ignored' }]}
  role="columnheader"
  aria-colindex={place + 2}
  onclick={onselect}
>
  <div class="name">
    <Icon class="muted" aria-hidden="true" /><strong class="truncate" title={column.name}>{column.name}</strong>
  </div>
  {#if !brief}
    <div class="line">
      <span>{label}</span>
      <span class={{ badge: role !== 'predictor', accent: role === 'target' }}>{ROLES[role]}</span>
    </div>
    <div class="picture"><Distribution {column} /></div>
    <div class="line">
      {#if column.missing > 0}
        <span class="missing">{formatShare(column.missing / rows)} missing</span>
      {:else}
        <span class="truncate" title={formatExtent(column)}>{formatExtent(column)}</span>
      {/if}
    </div>
  {/if}
</div>

<style>
  .column {
    display: grid;
    flex: none;
    grid-template: auto auto minmax(0, 1fr) auto / minmax(0, 1fr);
    width: var(--column);
    padding: 6px 10px 2px;
    border-right: 1px solid var(--border);
    cursor: pointer;
  }

  .column:hover {
    background: var(--hover);
  }

  .column.selected {
    background: color-mix(in srgb, var(--accent-soft) 55%, transparent);
    box-shadow: inset 0 2px var(--accent);
  }

  strong {
    font-weight: 600;
  }

  .ignored strong {
    color: var(--text-faint);
  }

  .name,
  .line {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }

  .name > :global(svg) {
    font-size: var(--text-xs);
  }

  .line {
    justify-content: space-between;
    height: 18px;
    color: var(--text-faint);
    font-size: var(--text-xs);
  }

  .picture {
    padding-top: var(--space-1);
  }

  .ignored .picture {
    opacity: 0.4;
  }

  .missing {
    color: var(--warning);
  }
</style>
