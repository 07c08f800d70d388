<!-- @component The selected node: its rule, its figures, and the question that it asks next, with its rivals. -->
<script lang="ts">
  import { counted, formatPercent } from '$shared/format';
  import { HAS_A_VALUE } from '$shared/tree-view';
  import Section from '../components/Section.svelte';
  import { asSentence, conditionAt, conditionOf, formatBound, inWords, roundedThreshold, ruleOf } from './conditions';
  import { leafCount, predictionOf } from './labels';
  import { leavesGaps, pathTo, type Scene } from './scene';
  import Competitors from './studio/Competitors.svelte';
  import EditButtons from './studio/EditButtons.svelte';
  import Estimates from './studio/Estimates.svelte';
  import type { Studio } from './studio/studio.svelte';

  const { scene, index, studio }: { scene: Scene; index: number; studio?: Studio } = $props();

  const { tree, study, member } = $derived(scene);
  const node = $derived(tree.nodes[index]);
  const { split } = $derived(node);
  const rule = $derived(ruleOf(tree, index));
  const gaps = $derived([...pathTo(tree, node.parent)].some((above) => leavesGaps(scene, tree.nodes[above].split!)));
  const cut = $derived(member?.cut.includes(index));

  /** The threshold that scoring uses, where a new row could tell it from the rounded one. */
  const exact = $derived.by(() => {
    if (!split || 'levels' in split.question) return null;
    const column = tree.columns[split.question.column];
    if (column.type === 'ordinal' || split.question.threshold === HAS_A_VALUE) return null;
    const threshold = Number(split.question.threshold.toPrecision(15));
    return threshold === roundedThreshold(split.question, column) ? null : formatBound(threshold, column);
  });
</script>

<Section title={index === 0 ? 'All rows' : split || cut ? 'Selected branch' : 'Selected leaf'}>
  {#if rule.length > 0}
    <ul class="plain-list rule" aria-label="Rule">
      {#each rule as condition, place (place)}
        <li>
          <span class="muted">{place === 0 ? 'If' : 'and'}</span>
          <span>{condition.column.name} is <b>{inWords(condition)}</b></span>
        </li>
      {/each}
    </ul>
    {#if gaps}<p class="help">Rows that lack one of these values were placed by surrogate questions.</p>{/if}
  {/if}
  {#if member?.adds}
    <p>{study.target}{split ? ', on average' : ''}: <b>{predictionOf(node, study)}</b></p>
  {:else}
    <p>{split || cut ? 'As a leaf it would predict' : 'Predicts'} <b>{predictionOf(node, study)}</b></p>
  {/if}
  {#if cut}<p class="help">The tree goes on below this branch, but is too large to show whole.</p>{/if}
  <Estimates scene={scene.observed ?? scene} {index} />
  {#if studio?.live}<EditButtons {studio} />{/if}
</Section>

{#if split}
  <Section title="Next question">
    {const asked = $derived(conditionAt(tree, split.children[0]))}
    <p>Is {asked.column.name} <b>{inWords(asked)}</b>?</p>
    <p class="help">
      Yes goes left. There are {member?.cut.length ? 'at least ' : ''}{leafCount(scene.leaves[index])} below.
      {#if exact}The exact threshold is {exact}.{/if}
    </p>
    {#if member && split.surrogates.length === 0}
      <p class="help">
        A row without a value goes {split.majority ? 'right' : 'left'}{split.missing
          ? ` (${counted(split.missing, 'row')})`
          : ''}.
      </p>
    {:else}
      <details>
        <summary class="muted">
          Surrogates, for a missing value{split.missing ? ` (${counted(split.missing, 'row')})` : ''}
        </summary>
        {#if split.surrogates.length > 0}
          <p class="help">The first of these that a row can answer stands in. Each shows how often it agrees.</p>
          <ol class="plain-list shares">
            {#each split.surrogates as { question, agreement } (question.column)}
              {const sentence = $derived(asSentence(conditionOf(tree, question, 0)))}
              <li>
                <span class="truncate" title={sentence}>{sentence}</span>
                <span class="number muted">{formatPercent(agreement, 0)}</span>
              </li>
            {/each}
          </ol>
        {/if}
        <p class="help">
          {split.surrogates.length > 0 ? 'Failing those, it' : 'The row'} goes {split.majority ? 'right' : 'left'}, with
          the majority.
        </p>
      </details>
    {/if}
  </Section>
{/if}

{#if studio?.live}<Competitors {studio} />{/if}

<style>
  b {
    font-weight: 600;
  }

  p,
  .rule {
    overflow-wrap: anywhere;
  }

  .rule {
    padding: var(--space-2);
    border-radius: var(--radius);
    background: var(--frame);
  }

  .rule li {
    display: grid;
    grid-template-columns: 1.875rem minmax(0, 1fr);
  }

  .shares li {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: 0.0625rem 0;
  }

  .shares .truncate {
    flex: 1;
  }

  summary {
    cursor: pointer;
  }

  details > :not(summary) {
    margin-top: var(--space-1);
  }
</style>
