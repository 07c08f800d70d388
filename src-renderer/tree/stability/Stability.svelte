<!-- @component How much of a tree is chance: trees from two halves of the rows, and the first question of many more. -->
<script lang="ts">
  import Shuffle from '@lucide/svelte/icons/shuffle';
  import { untrack } from 'svelte';
  import { toFailure } from '$shared/errors';
  import type { ModelEntry } from '$shared/protocol';
  import type { Study } from '$shared/results';
  import type { RootSplits, TreePair } from '$shared/stability';
  import Button from '../../components/Button.svelte';
  import Callout from '../../components/Callout.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import NoRows from '../../components/NoRows.svelte';
  import { app, main } from '../../store.svelte';
  import Diagram from '../Diagram.svelte';
  import { summaryOf } from '../labels';
  import Legend from '../Legend.svelte';
  import { sceneOf } from '../scene';
  import { likenessSentence, rootSentence } from './findings';
  import RootsChart from './RootsChart.svelte';

  const { model, study }: { model: ModelEntry; study: Study } = $props();
  const NAMES = ['First half', 'Second half'];

  let pair = $state.raw<TreePair | null>(null);
  let roots = $state.raw<RootSplits | null>(null);
  let working = $state(false);
  let failure = $state<string | null>(null);
  let draws = 0;

  const blocked = $derived(model.stale || Boolean(app.project?.trouble));
  const scenes = $derived.by(() => {
    const own = pair?.trees.map((tree) => sceneOf(tree, study)) ?? [];
    // One scale, so that a colour means the same number in both.
    const ends = own.flatMap(({ range }) => range);
    return own.map((scene) => ({ ...scene, range: [Math.min(...ends), Math.max(...ends)] as [number, number] }));
  });

  $effect(() => {
    if (!blocked) untrack(() => pair || working || void draw());
  });

  async function draw(): Promise<void> {
    if (working) return;
    working = true;
    failure = null;
    try {
      const found = await main.stability(model.id, draws);
      draws++;
      pair = found.pair;
      roots = found.roots ?? roots;
    } catch (error) {
      const { kind, message } = toFailure(error);
      if (kind !== 'cancelled') failure = message;
    }
    working = false;
  }
</script>

{#if pair && roots}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to reach whatever scrolls) -->
  <div class="page" tabindex="0">
    {#if failure}<Callout tone="danger" message={failure} />{/if}
    <div class="lead">
      <p class="finding" role="status">{likenessSentence(pair.likeness, study.target)}</p>
      <Button icon={Shuffle} disabled={blocked} aria-busy={working} onclick={draw}>Another pair</Button>
    </div>
    {#key pair}
      <div class="pair">
        {#each scenes as scene, half (half)}
          <section aria-label={NAMES[half]}>
            <Diagram {scene} name="{NAMES[half]}’s tree" unfolded>
              {#snippet caption()}
                <p class="truncate"><b>{NAMES[half]}</b> <span class="help">{summaryOf(scene.tree)}</span></p>
              {/snippet}
            </Diagram>
          </section>
        {/each}
      </div>
    {/key}
    <div class="lead">
      <Legend scene={scenes[0]} />
      <p class="help">Grown with the model’s settings, without any resizing or edits.</p>
    </div>
    <p class="finding">{rootSentence(roots)}</p>
    {#if roots.columns.length > 0}<div><RootsChart {roots} /></div>{/if}
  </div>
{:else if app.project?.trouble}
  <NoRows subject="The tree’s stability" />
{:else if model.stale}
  <EmptyState icon={Shuffle} title="The tree is out of date" message="Run it again to see how stable it is." />
{:else if working}
  <EmptyState
    icon={Shuffle}
    title="Growing trees on random halves"
    message="They will show how much of this tree is chance. Progress and Cancel are at the foot of the window."
  />
{:else}
  <EmptyState
    icon={Shuffle}
    title={failure ? 'Stability could not be checked' : 'Stability has not been checked'}
    message={failure ?? 'Trees from random halves of the learning rows show how much of this one is chance.'}
  >
    <Button variant="primary" onclick={draw}>Check stability</Button>
  </EmptyState>
{/if}

<style>
  .page {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: var(--space-2);
    overflow: auto;
    padding: var(--space-3) var(--space-4);
  }

  .lead {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-4);
  }

  .lead > .help {
    flex: none;
  }

  .finding {
    font-weight: 500;
    overflow-wrap: anywhere;
  }

  .lead + .finding {
    margin-top: var(--space-2);
  }

  .pair {
    display: grid;
    flex: 1 0 20rem;
    gap: var(--space-3);
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }

  section {
    display: flex;
    flex-direction: column;
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
  }

  b {
    margin-right: var(--space-1);
    font-weight: 600;
  }
</style>
