<script lang="ts">
  import { counted, formatFixed } from '$shared/format';
  import type { Discriminants } from '$shared/linear';
  import type { Study } from '$shared/results';
  import ChartCard from '../../charts/ChartCard.svelte';
  import Select from '../../components/Select.svelte';
  import { axisName, densityChart, planeChart } from './discriminant-charts';

  const { discriminants, study }: { discriminants: Discriminants; study: Study } = $props();
  let chosen = $state(0);

  const { axes, classes, scores } = $derived(discriminants);
  const planes = $derived(axes.flatMap((_, up) => axes.slice(0, up).map((_, across) => [across, up])));
  const shown = $derived(planes.at(chosen) ?? planes.at(0) ?? [0]);
  const rowsUsed = $derived(
    classes.length < study.learningRows
      ? `A sample of ${counted(classes.length, 'learning row')}`
      : 'The learning rows',
  );
</script>

<ChartCard
  title="Discriminants"
  caption="{rowsUsed}, in standard deviations within a class.{shown.length > 1
    ? ' Diamonds are the classes’ means.'
    : ''}"
  description="{rowsUsed} by class, along {shown.map((place) => axisName(discriminants, place)).join(' and ')}."
  rows={() => [
    [study.target, ...axes.map((_, place) => `Discriminant ${place + 1}`)],
    ...classes.map((code, row) => [study.classes[code], ...scores.map((own) => own[row])]),
  ]}
  drawing={(theme) =>
    shown.length > 1
      ? planeChart(discriminants, shown, study.classes, theme)
      : densityChart(discriminants, study.classes, theme)}
  height={shown.length > 1 ? 400 : 240}
>
  {#snippet controls()}
    {#if planes.length > 1}
      <Select
        label="Discriminants to plot"
        bind:value={chosen}
        options={planes.map(([across, up], value) => ({ value, label: `${across + 1} and ${up + 1}` }))}
      />
    {/if}
  {/snippet}
  {#snippet beside()}
    <div>
      {#each shown as place (place)}
        <h3>Weightiest in discriminant {place + 1}</h3>
        <dl class="facts">
          {#each axes[place].terms as { name, weight }, rank (rank)}
            <dt class="truncate" title={name}>{name}</dt>
            <dd>{formatFixed(weight, 2)}</dd>
          {/each}
        </dl>
      {/each}
      <p class="help">For one standard deviation of the term within a class.</p>
    </div>
  {/snippet}
</ChartCard>

<style>
  div {
    display: grid;
    gap: var(--space-2);
    font-size: var(--text-sm);
  }

  dl {
    grid-template-columns: minmax(0, 1fr) auto;
    row-gap: 0.125rem;
  }
</style>
