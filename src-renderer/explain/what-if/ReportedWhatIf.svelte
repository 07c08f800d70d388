<script lang="ts">
  import Card from '../../components/Card.svelte';
  import type { Outcome } from './outcome';
  import Predictions from './Predictions.svelte';

  const { data }: { data: Outcome } = $props();
</script>

{#if data.changes.length > 0}
  <Card title="Changes" flush>
    <table class="table">
      <thead>
        <tr><th scope="col">Column</th><th scope="col">As it is</th><th scope="col">What if</th></tr>
      </thead>
      <tbody>
        {#each data.changes as { column, from, to } (column)}
          <tr><th scope="row">{column}</th><td>{from}</td><td>{to}</td></tr>
        {/each}
      </tbody>
    </table>
  </Card>
{/if}
<Card title="Predictions"><Predictions outcome={data} /></Card>
