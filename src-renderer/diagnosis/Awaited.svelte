<!-- @component Stands in for an answer that has not come, or has failed. -->
<script lang="ts">
  import Button from '../components/Button.svelte';
  import Callout from '../components/Callout.svelte';
  import { app } from '../store.svelte';

  const { answer }: { answer: { error: string | null; retry(): void } } = $props();
</script>

{#if answer.error && app.project?.trouble}
  <Callout message={answer.error} />
{:else if answer.error}
  <Callout tone="danger" message={answer.error}><Button onclick={answer.retry}>Try again</Button></Callout>
{:else}
  <p class="muted" role="status">Working…</p>
{/if}
