<script lang="ts">
  import type { SectionProps } from '../contents/sections';
  import Facts from '../Facts.svelte';

  const { content }: SectionProps<'method'> = $props();
</script>

{#each content as { title, facts }, place (place)}<Facts {title} {facts} />{/each}
