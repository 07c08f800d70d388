<!-- @component The Tree screen while it shows a model that is one tree, with the studio around it. -->
<script lang="ts">
  import Network from '@lucide/svelte/icons/network';
  import Play from '@lucide/svelte/icons/play';
  import { counted } from '$shared/format';
  import Button from '../components/Button.svelte';
  import Callout from '../components/Callout.svelte';
  import EmptyState from '../components/EmptyState.svelte';
  import Screen from '../components/Screen.svelte';
  import Segmented from '../components/Segmented.svelte';
  import { editSettings } from '../edits';
  import { app, attempt, main } from '../store.svelte';
  import { decidedTree } from './decided';
  import ExportMenu from './export/ExportMenu.svelte';
  import { leafCount } from './labels';
  import NodeDetails from './NodeDetails.svelte';
  import { sceneOf } from './scene';
  import Dock from './studio/Dock.svelte';
  import { Studio } from './studio/studio.svelte';
  import TreeChoice from './TreeChoice.svelte';
  import TreeViews, { VIEWS, type ViewName } from './TreeViews.svelte';

  const trees = $derived(app.models.filter(({ kind }) => kind === 'tree'));
  const model = $derived(
    trees.find(({ id }) => id === app.modelId) ?? trees.find(({ result }) => result) ?? trees.at(0),
  );
  const running = $derived(model !== undefined && model.progress !== null);
  const refusal = $derived(app.plan && 'error' in app.plan ? app.plan.error : null);
  const canRun = $derived(app.canRun && app.plan !== null && !refusal && !running);
  const studio = new Studio(() => model);
  const { edition } = $derived(studio);

  let view = $state<ViewName>('diagram');

  /**
   * The tree as it is shown, pruned and edited. It is replaced at every step of a drag, when nodes keep their indexes,
   * and at every edit, when they keep only their `pathOf`.
   */
  const scene = $derived(
    studio.tree && sceneOf(decidedTree(studio.tree, app.study!, model?.result?.decision), app.study!),
  );
  let views = $state<TreeViews>();

  const edits = $derived(studio.edits > 0 ? ` and ${counted(studio.edits, 'edit')}` : '');

  const run = (): Promise<void> => attempt(() => main.run([model!.id]));
  const growForCosts = (): Promise<void> =>
    attempt(async () => {
      const { id } = model!;
      await editSettings(id, { costs: app.design.costs! });
      await main.run([id]);
    });
  const addTree = (): Promise<void> => attempt(async () => void (app.modelId = await main.addModel('tree')));
</script>

{#snippet details()}
  {#if scene}<NodeDetails {scene} index={studio.selected} {studio} />{/if}
{/snippet}

<Screen
  title="Tree"
  subtitle={scene ? `Predicting ${scene.study.target} with ${leafCount(scene.leaves[0])}${edits}` : undefined}
  details={edition && view !== 'stability' ? details : undefined}
  flush
>
  {#snippet actions()}
    <TreeChoice modelId={model?.id} />
    {#if scene && model}
      <Segmented label="View" options={VIEWS} bind:value={view} />
      <ExportMenu {scene} name={model.name} openNodes={() => views?.openNodes()} />
    {/if}
  {/snippet}

  {#if scene && model}
    {#if model.stale || model.error}
      <div class="notice">
        <Callout
          tone={model.error ? 'danger' : 'warning'}
          message={model.error ?? 'This tree is out of date: the data or settings have changed since it was grown.'}
        >
          <Button icon={Play} disabled={!canRun} onclick={run}>{running ? 'Growing…' : 'Run again'}</Button>
        </Callout>
      </div>
    {:else if studio.failure}
      <div class="notice">
        <Callout tone="danger" message={studio.failure}>
          <Button onclick={studio.retry}>Try again</Button>
          {#if studio.edits > 0}<Button onclick={studio.dropEdits}>Discard the edits</Button>{/if}
        </Callout>
      </div>
    {:else if scene.leaves[0] === 1 && !model.shape && !model.draft && studio.dragged === null}
      <div class="notice">
        <Callout
          message="No split was worth keeping, so every row gets the same prediction. The tree’s settings are on the Models screen."
        />
      </div>
    {:else if scene.study.costs && !model.settings.costs && !model.shape && !model.draft?.shape && view !== 'stability'}
      <div class="notice">
        <Callout message="The leaves follow your costs, but the tree was grown for the fewest mistakes.">
          <Button disabled={!canRun} onclick={growForCosts}>Grow it for the costs</Button>
        </Callout>
      </div>
    {/if}
    {#key edition}<TreeViews bind:this={views} {model} {scene} bind:selected={studio.selected} bind:view />{/key}
    {#if studio.live && view !== 'stability'}<Dock {studio} {scene} />{/if}
  {:else if edition}
    <p class="visually-hidden" role="status">Loading the tree</p>
  {:else if !app.data}
    <EmptyState icon={Network} title="No tree yet" message="Open a table or a sample to begin.">
      <Button variant="primary" onclick={() => (app.screen = 'start')}>Open a table</Button>
    </EmptyState>
  {:else if !app.design.target || refusal}
    <EmptyState icon={Network} title="No tree yet" message={refusal ?? 'Pick the column to predict, then grow a tree.'}>
      <Button variant="primary" onclick={() => (app.screen = 'data')}>Go to the data</Button>
    </EmptyState>
  {:else if !model}
    <EmptyState icon={Network} title="No tree among the models" message="Add one to see its rules drawn here.">
      <Button variant="primary" onclick={addTree}>Add a tree</Button>
    </EmptyState>
  {:else if running}
    <EmptyState icon={Network} title="Growing the tree" message="It will appear here when it has been pruned." />
  {:else}
    <EmptyState
      icon={Network}
      title={model.error ? 'The tree could not be grown' : 'No tree yet'}
      message={model.error ?? `Grow one to see which questions best predict ${app.design.target}.`}
    >
      <Button variant="primary" icon={Play} disabled={!canRun} onclick={run}>Grow the tree</Button>
    </EmptyState>
  {/if}
</Screen>

<style>
  .notice {
    padding: var(--space-3) var(--space-4) 0;
  }
</style>
