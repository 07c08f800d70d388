<!-- @component The Tree screen while it shows one tree of an ensemble. -->
<script lang="ts">
  import Network from '@lucide/svelte/icons/network';
  import Play from '@lucide/svelte/icons/play';
  import { formatNumber } from '$shared/format';
  import type { ModelEntry } from '$shared/protocol';
  import type { Members, MemberView } from '$shared/tree-view';
  import Button from '../../components/Button.svelte';
  import Callout from '../../components/Callout.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import NoRows from '../../components/NoRows.svelte';
  import Screen from '../../components/Screen.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import { app, attempt, main } from '../../store.svelte';
  import ExportMenu from '../export/ExportMenu.svelte';
  import { leafCount } from '../labels';
  import NodeDetails from '../NodeDetails.svelte';
  import { Answer } from '../studio/answer.svelte';
  import TreeChoice from '../TreeChoice.svelte';
  import TreeViews, { VIEWS, type ViewName } from '../TreeViews.svelte';
  import { chosenMember } from './choice.svelte';
  import MemberPicker from './MemberPicker.svelte';
  import { memberName, memberScene } from './scene';

  const { model, members }: { model: ModelEntry; members: Members } = $props();
  const study = $derived(app.study!);
  const place = $derived(Math.min(chosenMember.place, members.trees - 1));
  const answer = new Answer(
    // No two runs take the same time, so that tells one result from the next.
    () => (model.stale || app.project?.trouble ? null : { place, run: model.result?.fitSeconds }),
    async ({ place }) => JSON.parse(await main.memberTree(model.id, place)) as MemberView,
  );
  /** The last tree stays until the next has come, so that stepping through them does not blink. */
  const shown = $derived(
    !model.stale && !answer.error && answer.last?.question.run === model.result?.fitSeconds ? answer.last : null,
  );
  const scene = $derived(shown && memberScene(shown.value, study));
  const name = $derived(shown ? `${model.name}, ${memberName(shown.question.place, members, study)}` : model.name);

  let view = $state<ViewName>('diagram');
  let views = $state<TreeViews>();
  let selected = $derived((void shown, 0));
</script>

{#snippet details()}
  {#if scene}<NodeDetails {scene} index={selected} />{/if}
{/snippet}

<Screen
  title="Tree"
  subtitle={shown ? `${name}: ${leafCount(shown.value.leaves)}` : undefined}
  details={scene ? details : undefined}
  flush
>
  {#snippet actions()}
    <TreeChoice modelId={model.id} />
    {#if scene}
      <Segmented label="View" options={VIEWS.filter(({ value }) => value !== 'stability')} bind:value={view} />
      <ExportMenu {scene} {name} openNodes={() => views?.openNodes()} />
    {/if}
  {/snippet}

  {#if app.project?.trouble}
    <NoRows subject="The trees of {model.name}" />
  {:else if model.stale}
    <EmptyState
      icon={Network}
      title="{model.name} is out of date"
      message={model.error ?? 'The data or settings have changed. Run it again to see its trees.'}
    >
      <Button
        variant="primary"
        icon={Play}
        disabled={!app.canRun || model.progress !== null}
        onclick={() => attempt(main.run([model.id]))}
      >
        {model.progress === null ? 'Run again' : 'Running…'}
      </Button>
    </EmptyState>
  {:else}
    <div class="bar">
      <MemberPicker {members} {place} classes={study.classes} onchange={(chosen) => (chosenMember.place = chosen)} />
      <p class="help">
        {#if scene?.member?.adds}Each leaf shows what it adds to the score.{/if}
        Rows are all the learning rows that reach a node, not only this tree’s sample.
      </p>
    </div>
    {#if scene && shown}
      {#if shown.value.cut.length > 0}
        <div class="notice">
          <Callout
            message="This tree has {leafCount(
              shown.value.leaves,
            )}. Its largest branches are shown, as far as {formatNumber(
              scene.leaves[0],
            )} ends; rules and exports stop there too."
          />
        </div>
      {/if}
      {#key shown}<TreeViews bind:this={views} {model} {scene} bind:selected bind:view />{/key}
    {:else if answer.error}
      <EmptyState icon={Network} title="The tree could not be shown" message={answer.error}>
        <Button onclick={answer.retry}>Try again</Button>
      </EmptyState>
    {:else}
      <p class="visually-hidden" role="status">Loading the tree</p>
    {/if}
  {/if}
</Screen>

<style>
  .bar {
    display: flex;
    align-items: center;
    gap: var(--space-4);
    min-height: 3.25rem;
    padding: var(--space-1) var(--space-4);
    border-bottom: 1px solid var(--border);
  }

  .notice {
    padding: var(--space-3) var(--space-4) 0;
  }
</style>
