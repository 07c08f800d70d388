<script lang="ts">
  import ImageDown from '@lucide/svelte/icons/image-down';
  import type { Study } from '$shared/results';
  import type { TreeView } from '$shared/tree-view';
  import { savePng } from '../charts/image';
  import Button from '../components/Button.svelte';
  import Card from '../components/Card.svelte';
  import { pictureOf } from '../tree/picture';
  import { sceneOf } from '../tree/scene';
  import TreeFigure from '../tree/TreeFigure.svelte';

  const { name, tree, study }: { name: string; tree: TreeView; study: Study } = $props();

  /** An image has more room than the page, so it unfolds as much as it can. */
  async function save(): Promise<void> {
    savePng(name, await pictureOf(sceneOf(tree, study), new Set(tree.nodes.keys())));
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
