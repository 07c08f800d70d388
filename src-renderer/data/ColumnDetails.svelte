<script lang="ts">
  import { tiesTo } from '$shared/analysis';
  import { formatFixed } from '$shared/format';
  import type { ColumnSummary, Notice } from '$shared/table';
  import Callout from '../components/Callout.svelte';
  import Field from '../components/Field.svelte';
  import Section from '../components/Section.svelte';
  import { app } from '../store.svelte';
  import { chosenType, retype, type ColumnRole } from './columns';
  import Histogram from './Histogram.svelte';
  import Levels from './Levels.svelte';
  import MergeAlike from './MergeAlike.svelte';
  import MissingMarks from './MissingMarks.svelte';
  import RoleSelect from './RoleSelect.svelte';
  import TypeSelect from './TypeSelect.svelte';
  import { formatShare, formatSpread, formatStatistic } from './values';

  interface Props {
    column: ColumnSummary;
    role: ColumnRole;
    rows: number;
    notices: Notice[];
  }

  const { column, role, rows, notices }: Props = $props();
  const { name, type, missing, distinct, numbers, identifier } = $derived(column);
  const about = $derived(column.approximate ? 'about ' : '');

  const roleHelp = $derived.by(() => {
    if (role === 'weight') return 'Each row counts in proportion to this, in fitting and in every figure.';
    if (role !== 'ignored') return undefined;
    const tie = tiesTo(app.design.target, app.data?.summary?.columns ?? []).get(name);
    if (tie === 'made') return 'It is made from the target, so it cannot be a predictor.';
    if (tie) return 'A formula ties it to the target, which it may give away.';
    if (type === 'text') return 'Text cannot be a predictor. Change its type to use it.';
    if (identifier) return 'It seems to name the rows rather than describe them.';
    return distinct === 0 ? 'It has no values.' : undefined;
  });

  const statistics = $derived.by(() => {
    if (!numbers) return [];
    const value = (figure: number): string => formatStatistic(column, figure);
    if (distinct === 1) return [['Value', value(numbers.min)]];
    const [lower, median, upper] = numbers.quartiles;
    return [
      ['Mean', value(numbers.mean)],
      ['Standard deviation', formatSpread(column, numbers.deviation)],
      ['Minimum', value(numbers.min)],
      ['Lower quartile', about + value(lower)],
      ['Median', about + value(median)],
      ['Upper quartile', about + value(upper)],
      ['Maximum', value(numbers.max)],
    ];
  });
</script>

<Section title={name}>
  <Field label="Type" onreset={chosenType(name) && (() => retype([column]))}>
    {#snippet children(control)}<div class="choice"><TypeSelect {...control} {column} /></div>{/snippet}
  </Field>
  <Field label="Role" help={roleHelp}>
    {#snippet children(control)}<div class="choice"><RoleSelect {...control} {column} {role} /></div>{/snippet}
  </Field>
  {#each notices.filter((notice) => notice.column === name) as { message, offersMerge }, place (place)}
    <Callout {message} />
    {#if offersMerge}<MergeAlike column={name} />{/if}
  {/each}
</Section>

{#if numbers && distinct > 1}
  <Histogram {column} {numbers} />
{/if}

<Section title="Statistics">
  <dl class="facts">
    <dt>Missing</dt>
    <dd>{missing > 0 ? `${formatFixed(missing, 0)} (${formatShare(missing / rows)})` : 'None'}</dd>
    <dt>Distinct values</dt>
    <dd>{about}{formatFixed(distinct, 0)}</dd>
    {#each statistics as [label, value] (label)}
      <dt>{label}</dt>
      <dd>{value}</dd>
    {/each}
  </dl>
</Section>

{#if column.levels?.length}
  {#key name}<Levels {column} levels={column.levels} />{/key}
{/if}

{#key name}<MissingMarks {column} />{/key}

<style>
  .choice {
    display: grid;
    width: 9rem;
  }
</style>
