<!-- @component One column within the selected node: the split over its distribution, or every candidate. -->
<script lang="ts">
  import { counted } from '$shared/format';
  import Chart from '../../charts/Chart.svelte';
  import Button from '../../components/Button.svelte';
  import Select from '../../components/Select.svelte';
  import { main } from '../../store.svelte';
  import type { Scene } from '../scene';
  import { Answer } from './answer.svelte';
  import Beside from './Beside.svelte';
  import CandidateTable from './CandidateTable.svelte';
  import { candidatesChart, lossLabel, splitChart } from './column-charts';
  import SplitForm from './SplitForm.svelte';
  import type { Studio } from './studio.svelte';

  const { studio, scene, tab }: { studio: Studio; scene: Scene; tab: 'split' | 'candidates' } = $props();
  const { study } = $derived(scene);
  const options = $derived(study.predictors.map((label, value) => ({ value, label })));

  const answer = new Answer(
    () => studio.subject && (studio.column === null ? null : { ...studio.subject, column: studio.column }),
    ({ id, node, column }) => main.profile(id, node, column),
  );
  /** The last answer stays in view until the next has come, but nothing can be done with it. */
  const last = $derived(answer.error || answer.last?.question.edition !== studio.edition ? null : answer.last);
  const ready = $derived(studio.ready && answer.value !== null);
  const own = $derived(studio.node?.split?.question);
  const question = $derived(own && own.column === last?.question.column && answer.value ? own : last?.value.best);
  /** A threshold, or the levels that go left. The form writes to it. */
  let cut = $derived(!question ? null : 'levels' in question ? question.levels[0] : question.threshold);
</script>

{#snippet chooser()}
  <Select label="Column" {options} value={studio.column ?? 0} onchange={(column) => (studio.column = column)} />
{/snippet}

<Beside width={tab === 'split' ? '13.5rem' : 'clamp(25rem, 50%, 40rem)'}>
  {#snippet chart()}
    {#if answer.error}
      <p class="help alone">{answer.error} <Button onclick={answer.retry}>Try again</Button></p>
    {:else if last}
      {const profile = $derived(last.value)}
      {const { name } = $derived(profile.column)}
      {#if profile.bars.length === 0}
        <p class="help alone">No row of this node has a value of {name}.</p>
      {:else if tab === 'split'}
        <Chart
          drawing={(theme) => splitChart(profile, cut, study, theme)}
          description="The node’s rows by {name}, with {study.target} in each bar and a line at the split."
          height={120}
        />
      {:else if profile.candidates.count > 0}
        <Chart
          drawing={(theme) => candidatesChart(profile, study, theme)}
          description="{lossLabel(profile)} at each of {counted(profile.candidates.count, 'candidate')} on {name}."
          height={120}
        />
      {:else}
        <p class="help alone">No split on {name} leaves enough rows on both sides.</p>
      {/if}
    {/if}
  {/snippet}

  {#if tab === 'split'}
    {@render chooser()}
    {#if last}
      <SplitForm
        profile={last.value}
        bind:cut
        {ready}
        current={question === own && own !== undefined}
        onforce={(forced) => studio.edit({ kind: 'split', question: forced })}
      />
    {/if}
  {:else}
    <CandidateTable
      asked={last}
      {study}
      {ready}
      {chooser}
      onforce={(forced) => studio.edit({ kind: 'split', question: forced })}
    />
  {/if}
</Beside>

<style>
  .alone {
    margin: auto;
    text-align: center;
  }
</style>
