<script lang="ts">
  import Card from '../components/Card.svelte';
  import CopyTableButton from '../components/CopyTableButton.svelte';
  import type { SpreadsheetRows } from '../components/spreadsheet';
  import type { Fact } from './contents/describe';

  const { title, facts }: { title: string; facts: Fact[] } = $props();
  const rows = (): SpreadsheetRows => [
    ['Item', 'Value'],
    ...facts.map(([label, text, value]) => [label, value ?? text]),
  ];
</script>

<Card {title}>
  {#snippet actions()}
    <div class="needs-script"><CopyTableButton {rows} label="Copy: {title}" /></div>
  {/snippet}
  <dl>
    {#each facts as [label, value] (label)}
      <div>
        <dt class="muted">{label}</dt>
        <dd>{value}</dd>
      </div>
    {/each}
  </dl>
</Card>

<style>
  dl {
    columns: 16rem;
    column-gap: var(--space-6);
  }

  dl div {
    display: flex;
    gap: var(--space-3);
    padding-block: var(--space-1);
    border-top: 1px solid var(--border);
    break-inside: avoid;
  }

  dd {
    flex: 1;
    text-align: right;
    overflow-wrap: anywhere;
  }
</style>
