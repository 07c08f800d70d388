<!-- @component The heading of a column by which a scrolling table can be sorted. -->
<script lang="ts">
  import { onMount } from 'svelte';

  interface Props {
    label: string;
    help?: string;
    number?: boolean;
    /** Has a line on its left. */
    divided?: boolean;
    /** Absent unless the table is sorted by this column. */
    falling?: boolean;
    onsort: () => void;
  }

  const { label, help = label, number = false, divided = false, falling, onsort }: Props = $props();
  // A report that is read without scripts cannot be sorted.
  let live = $state(false);
  onMount(() => (live = true));
</script>

<th
  scope="col"
  class={{ number, divided }}
  aria-sort={falling === undefined ? undefined : falling ? 'descending' : 'ascending'}
>
  {#if live}<button class="truncate" title={help} onclick={onsort}>{label}</button>{:else}{label}{/if}
</th>

<style>
  th {
    position: sticky;
    z-index: 1;
    top: 0;
    background: var(--surface);
  }

  .divided {
    border-left: 1px solid var(--border);
  }

  button {
    max-width: 100%;
    vertical-align: top;
  }

  [aria-sort] button {
    color: var(--accent);
  }

  [aria-sort='ascending'] button::after {
    content: ' ↑' / '';
  }

  [aria-sort='descending'] button::after {
    content: ' ↓' / '';
  }
</style>
