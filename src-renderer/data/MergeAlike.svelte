<script lang="ts">
  import Button from '../components/Button.svelte';
  import { app } from '../store.svelte';
  import { addSteps } from './steps/steps';

  const { column }: { column?: string } = $props();
  const step = $derived(app.data?.summary?.alike?.find((own) => own.column === column));
</script>

{#if step}<Button aria-label="Merge the spellings in {column}" onclick={() => addSteps(step)}>Merge</Button>{/if}
