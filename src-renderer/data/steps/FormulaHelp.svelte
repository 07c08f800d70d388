<!-- @component What steps are for or, while a formula is written, the columns and functions to put in it. -->
<script lang="ts">
  import { FORMULA_FUNCTIONS } from '$shared/formula-functions';
  import { nameInFormula } from '$shared/shaping';
  import type { TableSummary } from '$shared/table';
  import Section from '../../components/Section.svelte';
  import { matching, TYPES } from '../columns';
  import { formatRange } from '../values';
  import { editing } from './editing.svelte';
  import { currentSteps } from './steps';

  const MOST_LISTED = 100;
  const SIGNS = [
    ['+  -  *  /  ^', 'Arithmetic. Dates differ by days.'],
    ['=  !=  <  <=  >  >=', 'Comparisons, which give 1 or 0.'],
    ['and  or  not', 'Join conditions.'],
    ['Home in ("rent", "owner")', 'Any of a list.'],
    ['"rent"  "2024-01-31"  missing', 'A category, a date, no value.'],
  ];

  const { summary }: { summary: TableSummary } = $props();
  let search = $state('');

  const later = $derived(
    currentSteps()
      .slice(editing.place ?? Infinity)
      .flatMap((step) => (step.kind === 'formula' ? [step.name] : [])),
  );
  const columns = $derived(
    matching(summary.columns, search).filter(({ name, sources }) => !sources || !later.includes(name)),
  );
</script>

{#if editing.box}
  <Section title="Columns">
    <input class="input" type="search" placeholder="Find a column" aria-label="Find a column" bind:value={search} />
    <div class="columns">
      {#each columns.slice(0, MOST_LISTED) as column (column.name)}
        {const Icon = $derived(TYPES[column.type].icon)}
        <button
          type="button"
          class="badge"
          title={formatRange(column)}
          onclick={() => editing.insert(nameInFormula(column.name))}
        >
          <Icon aria-hidden="true" /><span class="truncate">{column.name}</span>
        </button>
      {/each}
      {#if columns.length > MOST_LISTED}<span class="help">Search for the others.</span>{/if}
    </div>
  </Section>
  <Section title="Signs">
    {#each SIGNS as [signs, help] (signs)}<p><code>{signs}</code><span class="help">{help}</span></p>{/each}
  </Section>
  <Section title="Functions">
    {#each Object.entries(FORMULA_FUNCTIONS) as [name, { usage, help }] (name)}
      <button type="button" class="function" onclick={() => editing.insert(`${name}()`, 1)}>
        <code>{usage}</code><span class="help">{help}</span>
      </button>
    {/each}
  </Section>
{:else}
  <Section title="Steps">
    <p class="muted">Steps apply in order, each to the result of those before it.</p>
    <p class="muted">To merge or order levels, or to mark values as missing, select the column under Columns.</p>
    <p class="muted">
      A model keeps its steps and repeats them on a test file or a file to score. No row that is being scored is
      dropped.
    </p>
  </Section>
{/if}

<style>
  .columns {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1);
    max-height: 10.5rem;
    overflow-y: auto;
  }

  .badge {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    max-width: 100%;
    height: 1.5rem;
    color: var(--text);
    font-size: var(--text-sm);
  }

  code {
    display: block;
    font:
      var(--text-sm) / 1.5 ui-monospace,
      monospace;
    white-space: pre-wrap;
  }

  .function code {
    color: var(--accent);
  }

  .badge:hover,
  .function:hover {
    background: var(--accent-soft);
  }
</style>
