<!-- @component A report as a page of its own. -->
<script lang="ts">
  import type { Contents } from './contents';
  import Report from './Report.svelte';

  const { contents }: { contents: Contents } = $props();
</script>

<svelte:head><title>{contents.title}</title></svelte:head>

<main><Report {contents} /></main>
