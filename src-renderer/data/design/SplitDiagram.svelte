<!-- @component A line for each fit of a model, showing the rows that it learns from and those that judge it. -->
<script lang="ts">
  import { counted } from '$shared/format';
  import type { Study } from '$shared/results';

  const MOST_DRAWN = 10;

  const { study }: { study: Study } = $props();
  const { learningRows, testRows, folds } = $derived(study);
  const drawn = $derived(Array.from({ length: Math.min(folds, MOST_DRAWN) }, (_, fold) => fold));
</script>

<div
  class="diagram"
  style:grid-template-columns="7rem minmax(9rem, {learningRows}fr) {testRows > 0 ? `minmax(7rem, ${testRows}fr)` : ''}"
>
  <strong class="learning">{counted(learningRows, 'learning row')}</strong>
  {#if testRows > 0}<strong>{counted(testRows, 'test row')}</strong>{/if}
  {#each drawn as fold (fold)}
    <span class="label">Fold {fold + 1}</span>
    <span class="bar learns">
      <span class="bar judges" style:width="{100 / folds}%" style:margin-left="{(100 * fold) / folds}%"></span>
    </span>
    {#if testRows > 0}<span class="bar"></span>{/if}
  {/each}
  {#if folds > MOST_DRAWN}<span class="label">… to fold {folds}</span>{/if}
  <span class="label final">Final model</span>
  <span class="bar learns final"></span>
  {#if testRows > 0}<span class="bar judges final"></span>{/if}
</div>

<ul class="plain-list help">
  <li><span class="swatch learns"></span> Learned from</li>
  <li><span class="swatch judges"></span> Judged on</li>
  {#if testRows > 0}<li><span class="swatch"></span> Not seen</li>{/if}
</ul>

<style>
  .diagram {
    display: grid;
    align-items: center;
    gap: 0.1875rem var(--space-3);
  }

  strong {
    font-weight: 500;
  }

  .learning {
    grid-column: 2;
  }

  .label {
    grid-column: 1;
    color: var(--text-muted);
    font-size: var(--text-sm);
  }

  .bar {
    display: block;
    height: 0.875rem;
    border-radius: 0.1875rem;
  }

  .bar,
  .swatch {
    background: var(--hover);
  }

  .learns {
    background: color-mix(in srgb, var(--mark) 55%, var(--surface));
  }

  .judges {
    background: var(--accent);
  }

  .final {
    margin-top: var(--space-2);
  }

  ul {
    display: flex;
    gap: var(--space-4);
    margin: var(--space-3) 0 0 7.75rem;
  }
</style>
