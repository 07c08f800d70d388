<!-- @component The best question on each of the leading columns. Any of them can be examined, or forced on the node. -->
<script lang="ts">
  import Split from '@lucide/svelte/icons/split';
  import { formatNumber, formatPercent } from '$shared/format';
  import Button from '../../components/Button.svelte';
  import Section from '../../components/Section.svelte';
  import { asSentence, conditionOf } from '../conditions';
  import { dock } from './dock.svelte';
  import { forced } from './shapes';
  import type { Studio } from './studio.svelte';

  const { studio }: { studio: Studio } = $props();
  const FIRST_SHOWN = 5;

  const { competition } = $derived(studio);
  const last = $derived(competition.last?.question.edition === studio.edition ? competition.last.value : null);
  const own = $derived(studio.node?.split?.question);
  let all = $state(false);

  function examine(column: number): void {
    studio.column = column;
    if (dock.tab !== 'candidates') dock.tab = 'split';
    if (dock.height === 'folded') dock.height = 'usual';
  }
</script>

<Section title={own ? 'Competing splits' : 'Possible splits'}>
  {#if competition.error}
    <p class="help">{competition.error}</p>
    <Button onclick={competition.retry}>Try again</Button>
  {:else if last}
    {const { columns, competitors } = $derived(last)}
    {#if competitors.length === 0}
      <p class="help">No question gains anything here and leaves enough rows on both sides.</p>
    {:else}
      <ol class="plain-list" aria-label="Competing splits" aria-busy={!competition.value}>
        {#each all ? competitors : competitors.slice(0, FIRST_SHOWN) as { question, gain } (question.column)}
          {const sentence = $derived(asSentence(conditionOf({ columns, nodes: [] }, question, 0)))}
          {const share = $derived(gain / competitors[0].gain)}
          <li>
            <button
              type="button"
              title="{sentence}. Gain {formatNumber(gain)}."
              onclick={() => examine(question.column)}
            >
              <span class="truncate">{sentence}</span>
              <span class="number muted">{formatPercent(share, 0)}</span>
              <span class={['bar', { own: question.column === own?.column }]} style:width="{100 * share}%"></span>
            </button>
            <Button
              variant="ghost"
              icon={Split}
              label="Split where {sentence}"
              disabled={!studio.ready || !competition.value}
              onclick={() => studio.edit({ kind: 'split', question: forced(columns[question.column], question) })}
            />
          </li>
        {/each}
      </ol>
      <p class="help">
        Each column’s gain as a share of the best.
        {#if competitors.length > FIRST_SHOWN}
          <button type="button" class="link" onclick={() => (all = !all)}>{all ? 'Fewer' : 'More'}</button>
        {/if}
      </p>
    {/if}
  {:else}
    <p class="help">Searching…</p>
  {/if}
</Section>

<style>
  ol {
    margin-inline: calc(-1 * var(--space-1));
  }

  /* Only a slow answer is seen to be awaited. */
  [aria-busy='true'] {
    opacity: 0.4;
    transition: opacity 0s 200ms;
  }

  li {
    display: flex;
    align-items: center;
  }

  li > button {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr) auto;
    column-gap: var(--space-2);
    min-width: 0;
    padding: 0.125rem var(--space-1) var(--space-1);
    border-radius: var(--space-1);

    &:hover {
      background: var(--hover);
    }
  }

  .bar {
    grid-column: 1 / -1;
    height: 3px;
    border-radius: 2px;
    background: var(--mark);
  }

  .own {
    background: var(--accent);
  }
</style>
