<!-- @component The heading of a column by which a scrolling table can be sorted. -->
<script lang="ts">
  import { onMount } from 'svelte';

  interface Props {
    label: string;
    help?: string;
    number?: boolean;
    /** Has a line on its left. */
    divided?: boolean;
    screenOnly?: boolean;
    /** Absent unless the table is sorted by this column. */
    falling?: boolean;
    onsort: () => void;
  }

  const { label, help = label, number = false, divided = false, screenOnly = false, falling, onsort }: Props = $props();
  // A report that is read without scripts cannot be sorted.
  let live = $state(false);
  onMount(() => (live = true));
</script>

<th
  scope="col"
  class={{ number, divided, 'screen-only': screenOnly }}
  data-label={live ? label : undefined}
  aria-sort={falling === undefined ? undefined : falling ? 'descending' : 'ascending'}
>
  {#if live}<button class="truncate screen-only" title={help} onclick={onsort}>{label}</button>{:else}{label}{/if}
</th>

<style>
  @media screen {
    th {
      position: sticky;
      z-index: 1;
      top: 0;
      background: var(--surface);
    }
  }

  /* A browser repeats no button at the top of a printed page. */
  @media print {
    th::after {
      content: attr(data-label);
    }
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
