<!-- @component Says, beside the models' figures, why they are not to be believed. -->
<script lang="ts">
  import Button from '../components/Button.svelte';
  import Callout from '../components/Callout.svelte';
  import { view } from '../data/view.svelte';
  import { app } from '../store.svelte';
  import { applyRemedy } from './remedies.svelte';

  const SHOWN = 2;

  const grave = $derived(app.health.findings.filter(({ severity }) => severity === 'grave'));

  function showHealth(): void {
    view.tab = 'health';
    app.screen = 'data';
  }
</script>

{#each grave.slice(0, SHOWN) as finding (finding.title)}
  <Callout tone="danger" message="{finding.title}. {finding.message}">
    {#if finding.remedy}<Button onclick={() => applyRemedy(finding)}>{finding.remedy.label}</Button>{/if}
    <Button variant="ghost" onclick={showHealth}>All findings</Button>
  </Callout>
{/each}
