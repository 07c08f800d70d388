<!-- @component Says which results are out of date, and offers to make them again. -->
<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Button from '../components/Button.svelte';
  import Callout from '../components/Callout.svelte';
  import { results } from './results.svelte';

  const { leftOutOf }: { leftOutOf: string } = $props();
  const { current, stale } = $derived(results);
  const message = $derived(
    current.length === 0
      ? 'These results are out of date: the data or settings have changed since they were made.'
      : `${stale.length === 1 ? `${stale[0].name} is` : `${stale.length} models are`} out of date, ` +
          `and left out of ${leftOutOf}.`,
  );
</script>

{#if stale.length > 0}
  <Callout tone="warning" {message}>
    <Button icon={Play} disabled={!results.canRun} onclick={results.run}>Run again</Button>
  </Callout>
{/if}
