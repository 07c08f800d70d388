<script lang="ts">
  import { EXPERIMENT_NAMES } from '$shared/lab/lab';
  import Screen from '../components/Screen.svelte';
  import Section from '../components/Section.svelte';
  import Segmented from '../components/Segmented.svelte';
  import AddedViews from '../report/AddedViews.svelte';
  import { choices } from './choices.svelte';
  import ExperimentPane from './ExperimentPane.svelte';
  import { EXPERIMENTS } from './experiments';
  import TrialForm from './TrialForm.svelte';
  import TrialPane from './TrialPane.svelte';
</script>

<Screen title="Lab" subtitle="How a learner’s fits change from sample to sample">
  {#snippet actions()}
    <Segmented
      label="View"
      options={[
        { value: 'trial', label: 'Bias and variance' },
        { value: 'experiments', label: 'Experiments' },
      ]}
      bind:value={choices.view}
    />
    <AddedViews />
  {/snippet}

  {#if choices.view === 'trial'}<TrialPane />{:else}<ExperimentPane name={choices.experiment} />{/if}

  {#snippet details()}
    {#if choices.view === 'trial'}
      <TrialForm />
    {:else}
      <Section title="Experiments">
        <div role="radiogroup" aria-label="Experiment">
          {#each EXPERIMENT_NAMES as name (name)}
            <label>
              <input type="radio" name="experiment" value={name} bind:group={choices.experiment} />
              <span>{EXPERIMENTS[name].title}</span>
              <span class="help">{EXPERIMENTS[name].summary}</span>
            </label>
          {/each}
        </div>
      </Section>
    {/if}
  {/snippet}
</Screen>

<style>
  label {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: center;
    gap: 0 var(--space-2);
    margin: 0 calc(-1 * var(--space-2));
    padding: var(--space-2);
    border-radius: var(--radius);
    font-weight: 500;
    cursor: pointer;
  }

  label:hover {
    background: var(--hover);
  }

  label:has(:checked) {
    background: var(--accent-soft);
  }

  input {
    margin: 0;
  }

  .help {
    grid-column: 2;
    font-weight: 400;
  }
</style>
