<!-- @component A column's histogram, or a bar for each level, as a glyph that fills its box. -->
<script lang="ts">
  import { counted } from '$shared/format';
  import type { ColumnSummary } from '$shared/table';
  import { levelColour } from './columns';
  import { binsOf } from './histogram-chart';

  const MOST_LEVELS = 30;

  const { column }: { column: ColumnSummary } = $props();

  const bars = $derived.by((): { rows: number; name?: string; colour?: string }[] => {
    if (column.numbers) {
      return binsOf(column.numbers).map(({ from, to, rows }) => ({
        rows,
        colour: from === to ? levelColour(column, String(from)) : undefined,
      }));
    }
    const levels = column.levels ?? [];
    const commonest = new Set(levels.toSorted((a, b) => b.rows - a.rows).slice(0, MOST_LEVELS));
    return levels
      .filter((level) => commonest.has(level))
      .map((level) => ({ ...level, colour: levelColour(column, level.name) }));
  });
  const tallest = $derived(Math.max(1, ...bars.map(({ rows }) => rows)));
</script>

<div aria-hidden="true" class={{ levels: !column.numbers && bars.length < 16 }}>
  {#each bars as { rows, name, colour }, place (place)}
    <span
      title={name === undefined ? undefined : `${name}: ${counted(rows, 'row')}`}
      style:height={rows > 0 ? `max(1px, ${(100 * rows) / tallest}%)` : '0'}
      style:background={colour}
    ></span>
  {/each}
</div>

<style>
  div {
    display: flex;
    align-items: flex-end;
    gap: 1px;
    height: 100%;
    border-bottom: 1px solid var(--border-strong);
  }

  .levels {
    gap: 3px;
  }

  span {
    flex: 1;
    max-width: 1.5rem;
    border-radius: 1px 1px 0 0;
    background: var(--mark);
  }
</style>
