<!-- @component Error against size, as a slider that prunes the tree. -->
<script lang="ts">
  import type { Chart as Drawn, Plugin } from 'chart.js';
  import { counted, formatNumber } from '$shared/format';
  import { clamp } from '$shared/numbers';
  import { chooseStep } from '$shared/pruning';
  import Chart from '../../charts/Chart.svelte';
  import type { Plot, Theme } from '../../charts/style';
  import Button from '../../components/Button.svelte';
  import { describePruning, formatError, MEASURE_TITLES, pruningChart } from '../../learners/common/pruning';
  import { leafCount } from '../labels';
  import type { Scene } from '../scene';
  import Beside from './Beside.svelte';
  import type { Studio } from './studio.svelte';

  const { studio, scene }: { studio: Studio; scene: Scene } = $props();

  const pruning = $derived(studio.model?.result?.details.pruning);
  const largest = $derived(studio.sizes?.at(-1)?.leaves ?? Infinity);
  const steps = $derived(pruning?.steps.filter(({ leaves }) => leaves <= largest) ?? []);
  const place = $derived(
    Math.max(
      0,
      steps.findLastIndex(({ leaves }) => leaves <= scene.leaves[0]),
    ),
  );
  const step = $derived(steps[place]);
  const movable = $derived(studio.sizes !== null && studio.edits === 0);

  /** Where the chart put its axes. The handle lies over the canvas, so a drag redraws nothing but the tree. */
  let plot = $state.raw<{ area: Drawn['chartArea']; pixelOf(leaves: number): number }>();
  const measure: Plugin<'scatter'> = {
    id: 'measure',
    afterLayout: ({ chartArea, scales }) =>
      void (plot = { area: { ...chartArea }, pixelOf: (leaves) => scales.x.getPixelForValue(leaves) - chartArea.left }),
  };

  function drawing(theme: Theme): Plot {
    const chart = pruningChart(pruning!, theme);
    return { ...chart, plugins: [...chart.plugins!, measure] };
  }

  function moveTo(wanted: number): void {
    if (movable) studio.dragged = steps[clamp(wanted, 0, steps.length - 1)].leaves;
  }

  function jumpTo(wanted: number): void {
    moveTo(wanted);
    void studio.drop();
  }

  function follow({ currentTarget, clientX, pointerId }: PointerEvent & { currentTarget: HTMLElement }): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const x = clientX - currentTarget.getBoundingClientRect().left;
    const distances = steps.map(({ leaves }) => Math.abs(plot!.pixelOf(leaves) - x));
    moveTo(distances.indexOf(Math.min(...distances)));
  }

  function onkeydown(event: KeyboardEvent): void {
    const leap = Math.ceil(steps.length / 10);
    const moves: Partial<Record<string, number>> = {
      ArrowLeft: -1,
      ArrowDown: -1,
      ArrowRight: 1,
      ArrowUp: 1,
      PageDown: -leap,
      PageUp: leap,
      Home: -Infinity,
      End: Infinity,
    };
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    moveTo(place + move);
  }
</script>

{#if pruning && step}
  <Beside width="13.5rem">
    {#snippet chart()}
      <div class="plot">
        <Chart {drawing} description={describePruning(pruning)} height={120} />
        {#if plot && studio.edits === 0}
          {const { left, top, width, height } = $derived(plot.area)}
          <div
            role="slider"
            tabindex="0"
            aria-label="Tree size"
            aria-disabled={!movable}
            aria-valuemin={1}
            aria-valuemax={steps.at(-1)!.leaves}
            aria-valuenow={step.leaves}
            aria-valuetext={leafCount(step.leaves)}
            style:left="{left}px"
            style:top="{top}px"
            style:width="{width}px"
            style:height="{height}px"
            onpointerdown={(event) => {
              event.currentTarget.setPointerCapture(event.pointerId);
              follow(event);
            }}
            onpointermove={follow}
            onlostpointercapture={() => studio.drop()}
            {onkeydown}
            onkeyup={() => studio.drop()}
            onblur={() => studio.drop()}
          >
            <span class="handle" style:left="{plot.pixelOf(step.leaves)}px">
              <span class="grip">{formatNumber(step.leaves)}</span>
            </span>
          </div>
        {/if}
      </div>
    {/snippet}

    {#if studio.edits > 0}
      <p class="help">The size is fixed while the tree has edits, since they build on it.</p>
      <Button onclick={studio.dropEdits}>Discard {counted(studio.edits, 'edit')}</Button>
    {:else}
      <dl class="facts">
        <dt>{MEASURE_TITLES[pruning.measure]} with</dt>
        <dd>{leafCount(step.leaves)}</dd>
        <dt>Learning</dt>
        <dd>{formatError(step.learningError, pruning.measure)}</dd>
        {#if step.cvError}
          <dt>Cross-validation</dt>
          <dd>{formatError(step.cvError.value, pruning.measure)}</dd>
        {/if}
      </dl>
      {#if step.cvError}
        <div class="rules">
          <Button disabled={!movable} onclick={() => jumpTo(chooseStep(steps, 0))}>Lowest</Button>
          <Button
            disabled={!movable}
            title="The smallest tree within one standard error of the lowest error"
            onclick={() => jumpTo(chooseStep(steps, 1))}
          >
            Within 1 SE
          </Button>
        </div>
      {/if}
      <p class="help">
        {#if !studio.sizes}
          Growing the large tree…
        {:else if steps.length < pruning.steps.length}
          Drag along the chart, as far as {leafCount(steps.at(-1)!.leaves)}. Larger trees are not drawn.
        {:else}
          Drag along the chart to prune.
        {/if}
        {step.cvError ? 'Bars reach one standard error.' : 'With Pruning set to None, no size is cross-validated.'}
      </p>
    {/if}
  </Beside>
{:else}
  <p class="help alone">This tree was edited, so it has no sequence of sizes. It can be edited further.</p>
{/if}

<style>
  .plot {
    position: relative;
    display: flex;
    flex: 1;
    margin-right: var(--space-3);
  }

  [role='slider'] {
    position: absolute;
    outline: none;
    cursor: ew-resize;
    touch-action: none;
    user-select: none;
  }

  [aria-disabled='true'] {
    opacity: 0.4;
    cursor: progress;
  }

  .handle {
    position: absolute;
    inset-block: 0;
    width: 2px;
    margin-left: -1px;
    background: var(--accent);
  }

  .grip {
    position: absolute;
    bottom: 0;
    left: 50%;
    padding: 0 var(--space-2);
    border-radius: 1rem;
    background: var(--accent);
    color: var(--on-accent);
    font-size: var(--text-xs);
    font-weight: 600;
    line-height: 1.125rem;
    translate: -50% 100%;
  }

  :focus-visible .grip {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }

  .rules {
    display: grid;
    grid-template-columns: auto auto;
    gap: var(--space-1);
  }

  .alone {
    margin: auto;
  }
</style>
