<!-- @component The health findings, each with its remedy, and the remedies that can be undone. -->
<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Stethoscope from '@lucide/svelte/icons/stethoscope';
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import Button from '../components/Button.svelte';
  import Callout from '../components/Callout.svelte';
  import EmptyState from '../components/EmptyState.svelte';
  import { view } from '../data/view.svelte';
  import { app, attempt, main } from '../store.svelte';
  import FindingCard from './FindingCard.svelte';
  import { appliedRemedies, applyRemedy, undoRemedy } from './remedies.svelte';

  const { status, findings, error } = $derived(app.health);
  const applied = $derived(appliedRemedies());
  const partial = $derived(
    app.design.target && !app.planError
      ? null
      : `So far only identifiers and constant columns are looked for. ${app.planError ? 'Mend the design' : 'Pick the target'} for the other checks.`,
  );

  function showColumn(name: string): void {
    view.column = name;
    view.tab = 'columns';
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to reach whatever scrolls) -->
<section aria-label="Health findings" tabindex="0">
  {#each applied as entry (entry)}
    <Callout message="{entry.finding.title}. Applied: {entry.remedy.label}.">
      <Button icon={Undo2} onclick={() => undoRemedy(entry)}>Undo</Button>
    </Callout>
  {/each}
  {#if status === 'stopped'}
    <EmptyState icon={Stethoscope} title="The check was stopped" message={error}>
      <Button onclick={() => attempt(main.checkHealth())}>Check again</Button>
    </EmptyState>
  {:else if status === 'checking'}
    <EmptyState
      icon={Stethoscope}
      title="Checking the data"
      message="Findings will appear here. You can run the models meanwhile."
    />
  {:else}
    {#each findings as finding (finding.title)}
      <FindingCard {finding}>
        {#if finding.remedy}<Button onclick={() => applyRemedy(finding)}>{finding.remedy.label}</Button>{/if}
        {#if finding.columns.length === 1}
          <button type="button" class="link" onclick={() => showColumn(finding.columns[0])}>Show the column</button>
        {/if}
      </FindingCard>
    {:else}
      <EmptyState
        icon={CircleCheck}
        title="Nothing found"
        message={partial ??
          'No identifier, constant column, giveaway of the target, telling missing values, duplicate rows, rare class or unlike test rows.'}
      />
    {/each}
    {#if partial && findings.length > 0}<p class="help">{partial}</p>{/if}
  {/if}
</section>

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: var(--space-3);
    padding: var(--space-4) max(var(--space-4), 100% - 72rem) var(--space-4) var(--space-4);
    overflow-y: auto;
    outline-offset: -2px;
  }
</style>
