<!-- @component What the design comes to on this table. -->
<script lang="ts">
  import { counted, formatFixed } from '$shared/format';
  import { schemeInWords } from '$shared/schemes';
  import type { TableSummary } from '$shared/table';
  import Card from '../../components/Card.svelte';
  import { app } from '../../store.svelte';
  import { classColour } from '../../styles/palette';
  import type { ColumnRole } from '../columns';
  import { view } from '../view.svelte';
  import NoPlan from './NoPlan.svelte';
  import SplitDiagram from './SplitDiagram.svelte';

  const MOST_NAMED = 30;

  const { summary, roles }: { summary: TableSummary; roles: ColumnRole[] } = $props();
  const study = $derived(app.plannedStudy);
  const leftOut = $derived.by(() => {
    const used = new Set(study?.predictors);
    return summary.columns.filter(({ name }, place) => roles[place] !== 'target' && !used.has(name));
  });
</script>

{#snippet names(all: string[], coloured = false)}
  <dd class="names">
    {#each all.slice(0, MOST_NAMED) as name, place (name)}
      <span class="name badge" title={name}>
        {#if coloured}<span class="swatch" style:background={classColour(place)}></span>{/if}
        <span class="truncate">{name}</span>
      </span>
    {/each}
    {#if all.length > MOST_NAMED}<span class="help">and {formatFixed(all.length - MOST_NAMED, 0)} more</span>{/if}
  </dd>
{/snippet}

{#if !study}
  <NoPlan />
{:else}
  <div class="overview">
    <Card title="How the rows are used" subtitle="Every model is judged in the same {schemeInWords(study)}.">
      <SplitDiagram {study} />
    </Card>
    <Card title="What is predicted, and from what">
      {#snippet actions()}
        <button type="button" class="link" onclick={() => (view.tab = 'columns')}>Change roles</button>
      {/snippet}
      <dl>
        <dt>Target</dt>
        <dd class="truncate" title={study.target}>
          {study.target}, as {study.task === 'regression' ? 'a number' : 'classes'}
        </dd>
        {#if study.classes.length > 0}
          <dt>{counted(study.classes.length, 'class', 'classes')}</dt>
          {@render names(study.classes, true)}
        {/if}
        <dt>{counted(study.predictors.length, 'predictor')}</dt>
        {@render names(study.predictors)}
        {#if leftOut.length > 0}
          <dt>{formatFixed(leftOut.length, 0)} left out</dt>
          {@render names(leftOut.map(({ name }) => name))}
        {/if}
      </dl>
    </Card>
  </div>
{/if}

<style>
  .overview {
    display: grid;
    grid-template-columns: minmax(0, 70rem);
    gap: var(--space-4);
    padding: var(--space-4);
    overflow-y: auto;
  }

  .link {
    padding: 0.3rem var(--space-2);
  }

  dl {
    display: grid;
    grid-template-columns: 7rem minmax(0, 1fr);
    gap: var(--space-3);
  }

  dt {
    color: var(--text-muted);
  }

  .names {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1);
  }

  .name {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    max-width: 12rem;
    color: var(--text);
    font-size: var(--text-sm);
    font-weight: 400;
  }
</style>
