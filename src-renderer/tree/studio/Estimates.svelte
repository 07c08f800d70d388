<!-- @component A node's figures on the learning rows, beside the same figures made afresh from the test rows. -->
<script lang="ts">
  import { counted, formatNumber, formatPercent } from '$shared/format';
  import type { NodeFigures } from '$shared/tree-view';
  import { classColour } from '../../styles/palette';
  import { deviationOf, predictionOf, shareOf } from '../labels';
  import type { Scene } from '../scene';

  const { scene, index }: { scene: Scene; index: number } = $props();
  const MOST_CLASSES = 4;

  const { tree, study } = $derived(scene);
  const node = $derived(tree.nodes[index]);
  const [root] = $derived(tree.nodes);
  const sets = $derived(root.test ? [node, node.test] : [node]);
  const codes = $derived([...new Set(sets.flatMap((set) => set?.mix ?? []).map(([code]) => code))]);
  const others = $derived(codes.length > MOST_CLASSES + 1 ? codes.slice(MOST_CLASSES) : []);
  const shareOfOthers = (set: NodeFigures): number => others.reduce((sum, code) => sum + shareOf(set, code), 0);
</script>

{#snippet line(name: string, figure: (set: NodeFigures) => string, colour?: string)}
  <tr>
    <th scope="row" class="truncate" title={name}>
      {#if colour}<span class="swatch" style:background={colour}></span>{/if}
      {name}
    </th>
    {#each sets as set, place (place)}<td class="number">{set ? figure(set) : '–'}</td>{/each}
  </tr>
{/snippet}

<table aria-label="Estimates">
  <thead>
    <tr>
      <td></td>
      <th scope="col" class="number">Learning</th>
      {#if root.test}<th scope="col" class="number">Test</th>{/if}
    </tr>
  </thead>
  <tbody>
    <tr>
      <th scope="row">Rows <span class="help">{formatPercent(node.rows / root.rows)}</span></th>
      {#each sets as set, place (place)}<td class="number">{formatNumber(set?.rows ?? 0)}</td>{/each}
    </tr>
    {#if node.mix}
      {#each codes.slice(0, codes.length - others.length) as code (code)}
        {@render line(study.classes[code], (set) => formatPercent(shareOf(set, code)), classColour(code))}
      {/each}
      {#if others.length > 0}
        {@render line(counted(others.length, 'other'), (set) => formatPercent(shareOfOthers(set)), 'var(--border)')}
      {/if}
    {:else}
      {@render line(study.target, (set) => predictionOf(set, study))}
      {@render line('Spread', (set) => `± ${formatNumber(deviationOf(set))}`)}
    {/if}
  </tbody>
</table>
{#if root.test}
  <p class="help">
    The tree never saw the test rows. Pruning or editing by them spends them: they are then no fair test.
  </p>
{:else if study.testRows === 0}
  <p class="help">No rows were held back for a test, so these figures have no check, and flatter the tree.</p>
{/if}

<style>
  table {
    width: 100%;
    border-collapse: collapse;
  }

  th,
  td {
    padding: 0.0625rem 0;
  }

  th {
    color: var(--text-muted);
    font-weight: 400;
  }

  thead th {
    font-size: var(--text-sm);
  }

  tbody th {
    width: 100%;
    max-width: 0;
    text-align: left;
    white-space: nowrap;
  }

  .number {
    padding-left: var(--space-4);
  }

  .swatch {
    margin-right: var(--space-1);
  }
</style>
