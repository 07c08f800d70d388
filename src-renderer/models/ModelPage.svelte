<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CopyPlus from '@lucide/svelte/icons/copy-plus';
  import Network from '@lucide/svelte/icons/network';
  import Play from '@lucide/svelte/icons/play';
  import { LEARNERS } from '$shared/learners';
  import { neverPredicted } from '$shared/never-predicted';
  import type { ModelEntry } from '$shared/protocol';
  import { CORRECTED } from '$shared/search';
  import { shapeNote } from '$shared/studio';
  import { pickedNote } from '$shared/sweep/sweep';
  import CopyCommand from '../command/CopyCommand.svelte';
  import ModelFigures from '../compare/ModelFigures.svelte';
  import Button from '../components/Button.svelte';
  import Callout from '../components/Callout.svelte';
  import EmptyState from '../components/EmptyState.svelte';
  import Progress from '../components/Progress.svelte';
  import Screen from '../components/Screen.svelte';
  import NoPlan from '../data/design/NoPlan.svelte';
  import FitDetails from '../learners/common/FitDetails.svelte';
  import LiveCurves from '../learners/common/LiveCurves.svelte';
  import { permuterOf } from '../learners/forest/permuter';
  import Proximities from '../learners/forest/Proximities.svelte';
  import NearestRows from '../learners/neighbours/NearestRows.svelte';
  import { app, attempt, main } from '../store.svelte';
  import { showTreeOf } from '../tree/members/choice.svelte';
  import DeleteModel from './DeleteModel.svelte';
  import ModelForm from './ModelForm.svelte';
  import { objectionOf } from './objection';

  const { model }: { model: ModelEntry } = $props();
  const { id, name, kind, progress, result, stale, error } = $derived(model);
  const { label } = $derived(LEARNERS[kind]);
  const objection = $derived(objectionOf(model));
  const hasRows = $derived(!stale && !app.project?.trouble);

  async function copy(): Promise<void> {
    app.modelId = (await attempt(main.copyModel(id))) ?? app.modelId;
  }
</script>

<Screen title={name} subtitle={name.startsWith(label) ? undefined : label}>
  {#snippet actions()}
    <CopyCommand modelId={id} disabled={!app.plannedStudy || objection !== null} />
    {#if kind !== 'baseline'}
      <Button variant="ghost" icon={CopyPlus} label="Copy model" onclick={copy} />
      <DeleteModel {model} />
    {/if}
    {#if kind === 'tree' && result}<Button icon={Network} onclick={() => showTreeOf(model)}>Show the tree</Button>{/if}
    {#if result?.members}<Button icon={Network} onclick={() => showTreeOf(model)}>Show its trees</Button>{/if}
    <Button
      icon={Play}
      disabled={!app.canRun || progress !== null || objection !== null}
      onclick={() => attempt(main.run([id]))}
    >
      Run this model
    </Button>
  {/snippet}

  {#if objection && progress === null}
    <EmptyState icon={CircleAlert} title="This model does not suit the table" message={objection} />
  {:else if result && app.study}
    {#if progress !== null}
      <Callout message="Running again. The last results stay until the new ones arrive." />
      <LiveCurves models={[model]} />
    {:else if error}
      <Callout tone="danger" message="The last run failed, so these results are older. {error}" />
    {:else if stale}
      <Callout tone="warning" message="The data, design or settings have changed. Run again to update these results." />
    {/if}
    {#if model.shape}<Callout message={shapeNote(model.shape)} />{/if}
    {#each neverPredicted(kind, result, app.study) as message (message)}<Callout tone="warning" {message} />{/each}
    {#if result.tuned}<Callout message={CORRECTED} />{/if}
    {#if model.picked}<Callout message={pickedNote(kind, model.picked)} />{/if}
    <ModelFigures {result} study={app.study} />
    <FitDetails details={result.details} study={app.study} permute={permuterOf(model)} />
    {#if kind === 'forest' && hasRows}
      {#key result.learning}<Proximities {id} {result} study={app.study} />{/key}
    {/if}
    {#if kind === 'knn' && hasRows && result.details.facts.length > 0}
      {#key result.learning}<NearestRows {id} study={app.study} />{/key}
    {/if}
  {:else if progress !== null}
    <LiveCurves models={[model]} />
    <EmptyState title="Running…" message="The results will show here. The other screens can be used meanwhile.">
      <div class="progress"><Progress fraction={progress} label="Progress of {name}" /></div>
    </EmptyState>
  {:else if error}
    <EmptyState icon={CircleAlert} title="This model failed" message="{error} Check its settings and run it again." />
  {:else if !app.plannedStudy}
    <NoPlan />
  {:else}
    <EmptyState
      icon={Play}
      title="Not run yet"
      message="Run this model alone, or press Run at the top to compare them all. The settings can stay as they are."
    />
  {/if}

  {#snippet details()}<ModelForm {model} />{/snippet}
</Screen>

<style>
  .progress {
    width: 14rem;
  }
</style>
