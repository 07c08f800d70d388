<!-- @component What was guessed, dropped or filled in. A long list starts folded. -->
<script lang="ts">
  import { counted } from '$shared/format';
  import type { Notice } from '$shared/table';

  const SHOWN = 8;

  const { notices }: { notices: Notice[] } = $props();
</script>

{#snippet list(some: Notice[])}
  <ul>
    {#each some as notice (notice)}
      <li>
        {#if notice.column && !notice.message.includes(notice.column)}<b>{notice.column}:</b>{/if}
        {notice.message}
      </li>
    {/each}
  </ul>
{/snippet}

{@render list(notices.slice(0, SHOWN))}
{#if notices.length > SHOWN}
  <details>
    <summary class="link">{counted(notices.length - SHOWN, 'more note')}</summary>
    {@render list(notices.slice(SHOWN))}
  </details>
{/if}

<style>
  ul {
    margin: 0;
    padding-left: var(--space-4);
    color: var(--text-muted);
    overflow-wrap: anywhere;
  }

  li,
  summary {
    padding-block: 2px;
  }

  @media print {
    summary {
      display: none;
    }

    details::details-content {
      content-visibility: visible;
    }
  }

  b {
    font-weight: 500;
  }
</style>
