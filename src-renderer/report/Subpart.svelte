<!-- @component One model, tree or view within a section. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { ownCards } from '../components/card-owner';
  import { headTables } from '../components/table-register';

  interface Props {
    title: string;
    lead?: string;
    /** The model that its cards are of. */
    owner?: string;
    children: Snippet;
  }

  const { title, lead, owner, children }: Props = $props();
  ownCards(() => owner);
  headTables(() => title);
</script>

<article>
  <div class="heading">
    <h3>{title}</h3>
    {#if lead}<p class="muted">{lead}</p>{/if}
  </div>
  {@render children()}
</article>

<style>
  article > :global(* + *) {
    margin-top: var(--space-3);
  }

  .heading {
    padding-top: var(--space-2);
    overflow-wrap: anywhere;
    break-inside: avoid;
    break-after: avoid;
  }

  h3 {
    font-size: var(--text-lg);
  }
</style>
