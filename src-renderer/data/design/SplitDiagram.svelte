<!-- @component A line for each fit of a model, showing the rows that it learns from and those that judge it. -->
<script lang="ts">
  import { counted } from '$shared/format';
  import type { Study } from '$shared/results';
  import { labelOf, lineOf } from './split-lines';

  const MOST_DRAWN = 10;

  const { study }: { study: Study } = $props();
  const { learningRows, testRows, folds, scheme, units = 0 } = $derived(study);
  const lines = $derived(Array.from({ length: Math.min(folds, MOST_DRAWN) }, (_, split) => lineOf(study, split)));
</script>

<div
  class="diagram"
  style:grid-template-columns="7rem minmax(9rem, {learningRows}fr) {testRows > 0 ? `minmax(7rem, ${testRows}fr)` : ''}"
>
  <span class="learning truncate">
    <strong>{counted(learningRows, 'learning row')}</strong>
    {#if scheme.kind === 'groups'}<span class="help">in {counted(units, 'group')}</span>{/if}
    {#if scheme.kind === 'time'}<span class="help">from the earliest to the latest</span>{/if}
  </span>
  {#if testRows > 0}<strong>{counted(testRows, 'test row')}</strong>{/if}
  {#each lines as { label, title, reach, heldOut, startsDeal } (label)}
    <span class={['label', { apart: startsDeal }]}>{label}</span>
    <span class={['bar', { apart: startsDeal }]} {title}>
      <span class="stretch learns" style:width="{100 * reach}%"></span>
      {#each heldOut as { start, width }, place (place)}
        <span class="stretch judges" style:left="{100 * start}%" style:width="{100 * width}%"></span>
      {/each}
    </span>
    {#if testRows > 0}<span class={['bar', { apart: startsDeal }]}></span>{/if}
  {/each}
  {#if folds > MOST_DRAWN}<span class="label more">… to {labelOf(study, folds - 1).toLowerCase()}</span>{/if}
  <span class="label apart">Final model</span>
  <span class="bar learns apart"></span>
  {#if testRows > 0}<span class="bar judges apart"></span>{/if}
</div>

<ul class="plain-list help">
  <li><span class="swatch learns"></span> Learned from</li>
  <li><span class="swatch judges"></span> Judged on</li>
  {#if testRows > 0 || scheme.kind === 'time'}<li><span class="swatch"></span> Not seen</li>{/if}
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

  .more {
    grid-column: 1 / -1;
  }

  .stretch {
    position: absolute;
    inset-block: 0;
  }

  .bar {
    position: relative;
    overflow: hidden;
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

  .apart {
    margin-top: var(--space-2);
  }

  ul {
    display: flex;
    gap: var(--space-4);
    margin: var(--space-3) 0 0 7.75rem;
  }
</style>
