<script lang="ts">
  import Button from '../../components/Button.svelte';
  import type { Studio } from './studio.svelte';

  const { studio }: { studio: Studio } = $props();
  const leaf = $derived(!studio.node?.split);
  const barren = $derived(studio.competition.value?.competitors.length === 0);
</script>

<div role="group" aria-label="Edit the node">
  <Button
    title={leaf ? 'Splits the leaf by its best question' : 'Makes this node a leaf'}
    disabled={!studio.subject || (leaf && barren)}
    onclick={() => studio.edit({ kind: leaf ? 'split' : 'prune' })}
  >
    {leaf ? 'Split once' : 'Prune here'}
  </Button>
  <Button
    title="Grows the branch afresh, as far as the model’s settings allow"
    disabled={!studio.subject || barren}
    onclick={() => studio.edit({ kind: 'grow' })}
  >
    Grow the branch
  </Button>
</div>

<style>
  div {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-2);
  }
</style>
