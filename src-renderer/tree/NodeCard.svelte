<!-- @component One node: the answer that leads to it, its prediction, its rows, and their mix or spread. -->
<script lang="ts">
  import { formatNumber, formatPercent } from '$shared/format';
  import { conditionAt } from './conditions';
  import { deviationOf, fitText, leafCount, shortAnswer, shortPrediction, textWidth } from './labels';
  import { CARD } from './layout';
  import { alongRange, colourOf, stripesOf, type Scene } from './scene';

  interface Props {
    scene: Scene;
    index: number;
    open: boolean;
    selected: boolean;
    /** Whether to draw the tab that folds an open node. */
    foldable: boolean;
  }

  const { scene, index, open, selected, foldable }: Props = $props();
  const PAD = 8;
  const { width, height } = CARD;
  const inner = width - 2 * PAD;

  const { tree, study } = $derived(scene);
  const node = $derived(tree.nodes[index]);
  const colour = $derived(colourOf(scene, node));
  const deviation = $derived(deviationOf(node));
  const heading = $derived(index === 0 ? study.target : conditionAt(tree, index).column.name);
  const rows = $derived(`n=${formatNumber(node.rows)}`);
  const prediction = $derived(shortPrediction(node, study, 12, inner - 2 - textWidth(rows, 11)));
  /** A class mix leaves room for the predicted class's share. */
  const bar = $derived(node.mix ? inner - 33 : inner);
  const at = (value: number): number => PAD + inner * alongRange(scene, value);
  const tab = $derived(open ? '−' : `${foldable ? '+ ' : ''}${leafCount(scene.leaves[index])}`);
  const tabWidth = $derived(open ? 16 : textWidth(tab, 10.5) + 14);
</script>

<rect class="card" {width} {height} rx="7" />
{#if !node.split}<rect class="tint" {width} {height} rx="7" style:fill={colour} style:stroke={colour} />{/if}
{#if selected}<rect class="ring" x="-1" y="-1" width={width + 2} height={height + 2} rx="8" />{/if}
<text class="quiet" x={PAD} y="16">{fitText(heading, 11, inner)}</text>
<text class="strong" x={PAD} y="31">{index === 0 ? 'All rows' : shortAnswer(tree, index, 12, inner)}</text>

<rect class="track" x={PAD} y="40" width={bar} height="7" rx={node.mix ? 0 : 3.5} />
{#if node.mix}
  {#each stripesOf(node) as { start, share, colour } (start)}
    <rect x={PAD + bar * start} y="40" width={bar * share} height="7" style:fill={colour} />
  {/each}
  <text x={width - PAD} y="47.5" text-anchor="end">{formatPercent(node.mix[0][1] / node.rows, 0)}</text>
{:else}
  {const low = $derived(at(node.prediction - deviation))}
  <rect x={low} y="40" width={at(node.prediction + deviation) - low} height="7" rx="2" style:fill={colour} />
  <rect class="mean" x={at(node.prediction) - 1} y="38" width="2" height="11" rx="1" />
{/if}
<text class="strong" x={PAD} y="63">{prediction}</text>
<text class="quiet" x={width - PAD} y="63" text-anchor="end">{rows}</text>

{#if node.split && (foldable || !open)}
  <g class="tab" data-tab>
    <rect x={(width - tabWidth) / 2} y={height - 5} width={tabWidth} height="16" rx="8" />
    <text x={width / 2} y={height + 6.5} text-anchor="middle">{tab}</text>
  </g>
{/if}

<style>
  .card {
    fill: var(--surface);
    stroke: var(--border-strong);
  }

  .tint {
    fill-opacity: 0.13;
    stroke-opacity: 0.75;
  }

  .ring {
    fill: none;
    stroke: var(--accent);
    stroke-width: 2.5;
  }

  text {
    fill: var(--text);
    font-size: 11px;
  }

  .quiet {
    fill: var(--text-muted);
  }

  .strong {
    font-size: 12px;
    font-weight: 600;
  }

  .track {
    fill: var(--border);
  }

  .mean {
    fill: var(--text);
  }

  .tab {
    rect {
      fill: var(--surface);
      stroke: var(--border-strong);
    }

    text {
      fill: var(--text-muted);
      font-size: 10.5px;
      font-weight: 500;
    }
  }

  :global([role='tree']) .tab:hover rect {
    fill: var(--accent-soft);
    stroke: var(--accent);
  }
</style>
