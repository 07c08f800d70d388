<script lang="ts">
  import type { Study } from '$shared/results';
  import Card from '../components/Card.svelte';
  import CostsField from './CostsField.svelte';

  const { study }: { study: Study } = $props();
</script>

<Card title="Costs" subtitle="For all models, which are ranked by them">
  <div><CostsField classes={study.classes} open /></div>
</Card>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 30rem);
    gap: var(--space-2);
  }
</style>
