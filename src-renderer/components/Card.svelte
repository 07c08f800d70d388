<script lang="ts">
  import type { Snippet } from 'svelte';
  import { cardOwner } from './card-owner';
  import { headTables } from './table-register';

  interface Props {
    title: string;
    /** One line under the title, such as which rows the figures came from. */
    subtitle?: string;
    /** Lets the content, such as a table, reach the edges. */
    flush?: boolean;
    /** On paper it may run over several pages. */
    long?: boolean;
    actions?: Snippet;
    children: Snippet;
  }

  const { title, subtitle, flush = false, long = false, actions, children }: Props = $props();
  const owner = cardOwner();
  headTables(() => title);
</script>

<section class={{ long }}>
  <header>
    <div class="titles">
      <h2 class="truncate" {title} data-owner={owner?.()}>{title}</h2>
      {#if subtitle}<p class="help">{subtitle}</p>{/if}
    </div>
    {@render actions?.()}
  </header>
  <div class={['body', { flush }]}>{@render children()}</div>
</section>

<style>
  section {
    min-width: 0;
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--surface);
    break-inside: avoid;
  }

  .long {
    break-inside: auto;
    box-decoration-break: clone;
  }

  header {
    break-inside: avoid;
    break-after: avoid;
    display: flex;
    align-items: flex-start;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-4);
  }

  @media print {
    [data-owner]::before {
      content: attr(data-owner) ' · ';
      color: var(--text-muted);
      font-weight: 400;
    }
  }

  .titles {
    flex: 1;
    min-width: 0;
    padding: 0.3rem 0;
  }

  .body:not(.flush) {
    padding: 0 var(--space-4) var(--space-4);
  }

  .flush :global(.table tr > :first-child) {
    padding-left: var(--space-4);
  }
</style>
