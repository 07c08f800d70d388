<!-- @component Which rows a forest treats alike: their map, the outliers, and the rows nearest to a chosen one. -->
<script lang="ts" module>
  import { SCREENING, type Proximities } from '$shared/forest';

  /** By a forest's figures, which stay the same object for as long as it is the same forest. */
  const measured = new WeakMap<object, Promise<Proximities | undefined>>();
</script>

<script lang="ts">
  import ChartScatter from '@lucide/svelte/icons/chart-scatter';
  import { tick } from 'svelte';
  import { counted, formatPercent } from '$shared/format';
  import type { ModelResult, Study } from '$shared/results';
  import CardGrid from '../../charts/CardGrid.svelte';
  import ChartCard from '../../charts/ChartCard.svelte';
  import Button from '../../components/Button.svelte';
  import Card from '../../components/Card.svelte';
  import { attempt, main } from '../../store.svelte';
  import { Answer } from '../../tree/studio/answer.svelte';
  import Neighbours from '../neighbours/Neighbours.svelte';
  import { groupsOf, targetText } from './colours';
  import { mapChart } from './map-chart';
  import Outliers from './Outliers.svelte';

  const { id, result, study }: { id: string; result: ModelResult; study: Study } = $props();
  const { learning: key, details } = $derived(result);
  let found = $state.raw<Proximities>();
  let working = $state(false);
  let row = $state<number | null>(null);
  let views = $state<HTMLElement>();
  let neighbours = $state<Neighbours>();

  const near = new Answer(
    () => row,
    (row) => main.neighbours(id, row),
  );

  $effect(() => void (measured.has(key) && measure()));

  async function measure(): Promise<void> {
    const asked = key;
    if (!measured.has(asked)) measured.set(asked, attempt(main.proximities(id)));
    working = true;
    found = await measured.get(asked);
    working = false;
    if (!found) measured.delete(asked);
  }

  /** The map takes the button's place, and its focus unless the user has moved on. */
  async function ask(): Promise<void> {
    await measure();
    await tick();
    if (!document.activeElement?.contains(views ?? null)) return;
    views?.focus({ preventScroll: true });
    views?.querySelector('section')?.scrollIntoView({ block: 'nearest' });
  }

  function choose(chosen: number): void {
    if (near.error) near.retry();
    row = chosen;
    neighbours?.reveal();
  }
</script>

{#if found}
  {const map = $derived(found.map)}
  {const groups = $derived(
    groupsOf(
      study,
      map.points.map(({ target }) => target),
    ),
  )}
  {const sample = $derived(map.points.length < study.learningRows ? 'A sample of ' : 'All ')}
  {const marked = $derived(near.value?.rows.map(({ row }) => row) ?? [])}
  <div class="views" tabindex="-1" bind:this={views}>
    <CardGrid>
      <ChartCard
        title="Map of the rows"
        caption="{sample}{counted(
          map.points.length,
          'learning row',
        )}, coloured by {study.target}. Rows that often take the same branches lie close. Click one to see the rows like it."
        description="The learning rows, placed by their proximities and coloured by {study.target}."
        rows={() => [
          ['Row', study.target, 'First axis', 'Second axis'],
          ...map.points.map(({ row, target, x, y }) => [
            row + 1,
            study.classes.length ? targetText(study, target) : target,
            x,
            y,
          ]),
        ]}
        drawing={(theme) => mapChart({ map, study, groups, marked, choose }, theme)}
        height={340}
      />
      <Outliers outliers={found.outliers} {study} {groups} chosen={row} onchoose={choose} />
    </CardGrid>
  </div>
  <Neighbours
    bind:this={neighbours}
    {row}
    {near}
    {study}
    importance={details.importance}
    measure={{ label: 'Proximity', format: formatPercent }}
    invitation="Click a point on the map or an outlier, or type the number of any row in the table."
    onchoose={choose}
  >
    {#snippet note({ rows })}
      {rows.length === 1 ? 'No other learning row shares a leaf with this one.' : ''}
      Proximity is the share of trees in which two rows reach the same leaf.
      {#if study.learningRows > SCREENING.rows}
        As the table is long, only rows that met this one in the first {SCREENING.trees} trees were followed.
      {/if}
    {/snippet}
  </Neighbours>
{:else}
  <Card title="Proximities">
    <div class="offer">
      <p class="muted">
        Rows that often reach the same leaf are alike. That gives a map of the rows, the outliers among them, and the
        rows most like any one.
      </p>
      <Button icon={ChartScatter} aria-busy={working} onclick={ask}>
        {working ? 'Measuring…' : 'Map the rows'}
      </Button>
    </div>
  </Card>
{/if}

<style>
  .offer {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-4);
  }

  .views {
    --card-width: 15rem;

    outline: none;
  }

  .views > :global(div > section:first-child) {
    flex: 3 1 22rem;
  }
</style>
