<script lang="ts">
  import type { TreeView } from '$shared/tree-view';
  import { inWords, ruleOf } from '../conditions';

  const { tree, leaf, gaps, mostLevels }: { tree: TreeView; leaf: number; gaps: boolean; mostLevels?: number } =
    $props();
</script>

{#if gaps}<span class="muted">†&nbsp;</span>{/if}{#each ruleOf(tree, leaf) as condition, place (place)}
  <span class="muted">{place ? '; ' : ''}{condition.column.name} is</span> <b>{inWords(condition, mostLevels)}</b>
{:else}
  All rows
{/each}

<style>
  b {
    font-weight: 500;
  }
</style>
