<!-- @component What a view of the models shows while there is none, with the step that leads to one. -->
<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import Play from '@lucide/svelte/icons/play';
  import Button from '../components/Button.svelte';
  import EmptyState from '../components/EmptyState.svelte';
  import NoTable from '../components/NoTable.svelte';
  import { app } from '../store.svelte';
  import { results } from './results.svelte';

  interface Props {
    icon: LucideIcon;
    /** What is done with a model here, and its participle: "explain", "explained". */
    verb: string;
    done: string;
    /** Ends the sentence "Run the models to …". */
    purpose: string;
  }

  const { icon, verb, done, purpose }: Props = $props();
  const { stale, running } = $derived(results);
</script>

{#if !app.data}
  <NoTable />
{:else if !app.design.target || app.planError}
  <EmptyState
    {icon}
    title={app.planError ? 'The models cannot run yet' : `Nothing to ${verb} yet`}
    message={app.planError ?? 'Pick the column to predict, then run the models.'}
  >
    <Button variant="primary" onclick={() => (app.screen = 'data')}>Go to the data</Button>
  </EmptyState>
{:else if running}
  <EmptyState {icon} title="Running the models" message="Each can be {done} as soon as it finishes." />
{:else}
  <EmptyState
    {icon}
    title={stale.length > 0 ? 'The results are out of date' : `No model to ${verb} yet`}
    message={stale.length > 0
      ? 'The data or settings have changed since the models were run.'
      : `Run the models to ${purpose}.`}
  >
    <Button variant="primary" icon={Play} disabled={!results.canRun} onclick={results.run}>Run the models</Button>
  </EmptyState>
{/if}
