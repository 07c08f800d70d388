<!-- @component The members of a combination: their weights, their own errors, and how alike those are. -->
<script lang="ts">
  import { formatFixed, formatMetric, formatPercent } from '$shared/format';
  import { METRICS, type Metric } from '$shared/metrics';
  import type { Study } from '$shared/results';
  import type { Combination } from '$shared/stack';
  import Card from '../../components/Card.svelte';
  import CopyTableButton from '../../components/CopyTableButton.svelte';
  import type { SpreadsheetRows } from '../../components/spreadsheet';

  const { combination, study }: { combination: Combination; study: Study } = $props();
  const { members, outOfFold } = $derived(combination);
  const ofClasses = $derived(study.task === 'classification');
  const metrics: Metric[] = $derived(!outOfFold ? [] : ofClasses ? ['error', 'logLoss'] : ['rmse', 'mae']);
  const valueOf = (member: number, metric: Metric): number => outOfFold?.metrics[member][metric]?.value ?? 0;

  const rows = (): SpreadsheetRows => [
    ['Member', 'Settings', 'Weight', ...metrics.map((metric) => METRICS[metric].label)],
    ...members.map(({ label, departures, weight }, member) => [
      label,
      departures,
      weight,
      ...metrics.map((metric) => valueOf(member, metric)),
    ]),
  ];
</script>

<Card
  title="Members"
  subtitle={outOfFold
    ? `Each one’s own errors, out of ${outOfFold.folds} folds of the learning rows.`
    : 'No weights were learned, so the members were not cross-validated on their own. Stacking does both.'}
  flush
>
  {#snippet actions()}<div class="needs-script"><CopyTableButton {rows} label="Copy figures: Members" /></div>{/snippet}
  <table class="table" aria-label="Members">
    <thead>
      <tr>
        <th scope="col">Member</th>
        <th scope="col">Weight</th>
        {#each metrics as metric (metric)}<th scope="col" class="number">{METRICS[metric].label}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each members as { label, departures, weight }, member (member)}
        <tr>
          <th scope="row">
            <span class="muted place">{member + 1}</span>
            {label}
            {#if departures}<p class="help">{departures}</p>{/if}
          </th>
          <td>
            {#if weight > 0}
              <div class="weight">
                <span class="number">{formatPercent(weight)}</span>
                <div><div class="bar" style:width="{100 * weight}%"></div></div>
              </div>
            {:else}
              <span class="badge">Left out</span>
            {/if}
          </td>
          {#each metrics as metric (metric)}
            <td class="number">{formatMetric(metric, valueOf(member, metric), valueOf(0, metric))}</td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</Card>

{#if outOfFold}
  <Card
    title="How alike their errors are"
    subtitle="The correlation of {ofClasses
      ? 'the probabilities that they give the actual class'
      : 'their errors'}, out of fold. At 1, combining gains nothing."
    flush
  >
    <table class="table" aria-label="Correlation of the members’ errors">
      <thead>
        <tr>
          <th scope="col">Member</th>
          {#each members as { label }, member (member)}
            <th scope="col" class="number" title={label}>{member + 1}</th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each outOfFold.likeness as row, member (member)}
          <tr>
            <th scope="row"><span class="muted place">{member + 1}</span> {members[member].label}</th>
            {#each row as likeness, other (other)}
              {#if likeness === null || other === member}
                <td class="number muted">–</td>
              {:else}
                <td class="number shaded" style:--shade="{Math.round(40 * Math.max(0, likeness) ** 4)}%">
                  {formatFixed(likeness, 2)}
                </td>
              {/if}
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </Card>
{/if}

<style>
  p {
    font-weight: 400;
    overflow-wrap: anywhere;
  }

  .place {
    margin-right: var(--space-1);
  }

  .weight {
    display: grid;
    grid-template-columns: 3rem minmax(2.5rem, 1fr);
    align-items: center;
    gap: var(--space-2);
  }

  .bar {
    min-width: 1px;
    height: 0.5rem;
    border-radius: 2px;
    background: var(--accent);
    print-color-adjust: exact;
  }

  .shaded {
    background: color-mix(in srgb, var(--accent) var(--shade), var(--surface));
  }
</style>
