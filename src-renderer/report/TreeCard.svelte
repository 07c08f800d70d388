<script lang="ts">
  import ImageDown from '@lucide/svelte/icons/image-down';
  import type { Study } from '$shared/results';
  import type { TreeView } from '$shared/tree-view';
  import { savePng } from '../charts/image';
  import Button from '../components/Button.svelte';
  import Card from '../components/Card.svelte';
  import { pngOf } from '../tree/export/png';
  import { allSplits } from '../tree/layout';
  import MainRules from '../tree/rules/MainRules.svelte';
  import { sceneOf } from '../tree/scene';
  import TreeFigure from '../tree/TreeFigure.svelte';

  const { name, tree, study }: { name: string; tree: TreeView; study: Study } = $props();
  const scene = $derived(sceneOf(tree, study));

  /** An image has more room than the page, so it unfolds as much as it can. */
  async function save(): Promise<void> {
    savePng(name, await pngOf(scene, allSplits(tree), name));
  }
</script>

<Card title="Diagram">
  {#snippet actions()}
    <div class="needs-script">
      <Button variant="ghost" icon={ImageDown} label="Save as image: {name}" onclick={save} />
    </div>
  {/snippet}
  <TreeFigure {tree} {study} />
</Card>
{#if tree.nodes.length > 1}<MainRules {scene} {name} />{/if}
