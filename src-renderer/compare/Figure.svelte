<!-- @component A figure with its interval, or a note, beneath. -->
<script lang="ts">
  import type { Cell } from './columns';

  const { cell }: { cell?: Cell } = $props();
</script>

{#if cell}
  <span title={cell.help}>
    {cell.text}
    {#if cell.beneath}<small>{cell.beneath}</small>{/if}
  </span>
{:else}
  <span title="Not defined on these rows">–</span>
{/if}

<style>
  small {
    display: block;
    color: var(--text-faint);
    font-size: var(--text-xs);
    font-weight: 400;
    letter-spacing: -0.02em;
    line-height: 1.15;
  }
</style>
