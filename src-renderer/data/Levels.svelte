<!-- @component The rows at each level. Levels can be ticked to be merged, and those of an ordered column can be moved. -->
<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { tick } from 'svelte';
  import { formatFixed } from '$shared/format';
  import type { ColumnSummary } from '$shared/table';
  import Button from '../components/Button.svelte';
  import CopyTableButton from '../components/CopyTableButton.svelte';
  import Section from '../components/Section.svelte';
  import { levelColour } from './columns';
  import MergeLevels from './MergeLevels.svelte';
  import { currentSteps, setSteps, withColumnStep } from './steps/steps';
  import { formatShare } from './values';

  const SHOWN_AT_FIRST = 40;

  const { column, levels }: { column: ColumnSummary; levels: NonNullable<ColumnSummary['levels']> } = $props();
  let showAll = $state(false);
  let ticked = $state<string[]>([]);

  const complete = $derived(levels.length >= column.distinct);
  const movable = $derived(column.type === 'ordinal' && complete);
  /** Moves are gathered here until they are applied, since that makes results stale. */
  let order = $derived(column.type === 'ordinal' ? levels : levels.toSorted((a, b) => b.rows - a.rows));
  const moved = $derived(movable && order.some((level, place) => level !== levels[place]));
  const most = $derived(Math.max(1, ...levels.map(({ rows }) => rows)));
  const total = $derived(levels.reduce((sum, { rows }) => sum + rows, 0));

  async function move(button: HTMLElement, from: number, to: number): Promise<void> {
    if (to < 0 || to >= order.length) return;
    order = order.with(from, order[to]).with(to, order[from]);
    await tick();
    button.focus();
  }
</script>

<Section title={!complete ? 'Commonest values' : movable ? 'Levels, lowest first' : 'Levels'}>
  {#snippet actions()}
    <CopyTableButton
      label="Copy levels"
      rows={() => [[column.name, 'Rows'], ...order.map(({ name, rows }) => [name, rows])]}
    />
  {/snippet}
  <ol class="plain-list" aria-label="Levels">
    {#each showAll ? order : order.slice(0, SHOWN_AT_FIRST) as { name, rows }, place (name)}
      <li>
        {#if column.type !== 'text'}<input
            type="checkbox"
            aria-label="Select level {name}"
            value={name}
            bind:group={ticked}
          />{/if}
        <div class="level">
          <span class="truncate" title={name}>{name}</span>
          <span class="number">{formatFixed(rows, 0)}</span>
          {#if complete}<span class="share number help">{formatShare(rows / total)}</span>{/if}
          <span class="bar" style:width="{(100 * rows) / most}%" style:background={levelColour(column, name)}></span>
        </div>
        {#if movable}
          {#each [{ icon: ArrowUp, word: 'up', step: -1 }, { icon: ArrowDown, word: 'down', step: 1 }] as way (way.word)}
            <Button
              variant="ghost"
              icon={way.icon}
              label="Move {name} {way.word}"
              onclick={({ currentTarget }) => move(currentTarget, place, place + way.step)}
            />
          {/each}
        {/if}
      </li>
    {/each}
  </ol>
  {#if !showAll && order.length > SHOWN_AT_FIRST}
    <Button onclick={() => (showAll = true)}>Show all {formatFixed(order.length, 0)}</Button>
  {/if}
  {#if ticked.length > 0}
    <div class="apply"><MergeLevels column={column.name} levels={ticked} ondone={() => (ticked = [])} /></div>
  {:else if moved}
    <div class="apply">
      <Button
        variant="primary"
        onclick={() =>
          setSteps(
            withColumnStep(currentSteps(), {
              kind: 'order',
              column: column.name,
              levels: order.map(({ name }) => name),
            }),
          )}
      >
        Apply this order
      </Button>
      <Button onclick={() => (order = levels)}>Undo</Button>
    </div>
  {/if}
</Section>

<style>
  li {
    display: flex;
    align-items: center;
    margin-bottom: 0.375rem;
  }

  input {
    margin: 0 var(--space-2) 0 0;
  }

  .level {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr) auto auto;
    align-items: baseline;
    row-gap: 0.125rem;
  }

  .level:not(:last-child) {
    margin-right: var(--space-2);
  }

  .share {
    width: 3.125rem;
  }

  .bar {
    grid-column: 1 / -1;
    min-width: 2px;
    height: 0.25rem;
    border-radius: 0.125rem;
    background: var(--mark);
  }

  .apply {
    position: sticky;
    bottom: 0;
    display: flex;
    gap: var(--space-2);
    padding: var(--space-2) 0;
    background: var(--surface);
  }
</style>
