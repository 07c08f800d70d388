<script lang="ts">
  import { registerTable } from '../../components/table-register';
  import FindingCard from '../../health/FindingCard.svelte';
  import type { SectionProps } from '../contents/sections';

  const { content }: SectionProps<'health'> = $props();

  registerTable(() => [
    ['Severity', 'Finding', 'Evidence'],
    ...content.map(({ severity, title, message }) => [severity, title, message]),
  ]);
</script>

{#each content as finding (finding.title)}
  <FindingCard {finding} />
{:else}
  <p>The checks for leaks, duplicates, telling gaps and unlike test rows found nothing amiss.</p>
{/each}
