<!-- @component A section of the report under its heading. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { headTables } from '../components/table-register';
  import Note from './Note.svelte';

  interface Props {
    id: string;
    number?: number;
    title: string;
    lead: string;
    note: string;
    children: Snippet;
  }

  const { id, number, title, lead, note, children }: Props = $props();
  headTables(() => title);
</script>

<section {id}>
  <div class="heading">
    <h2>
      {#if number}<span>{number}</span>{/if}
      {title}
    </h2>
    {#if lead}<p class="muted">{lead}</p>{/if}
    <Note text={note} />
  </div>
  {@render children()}
</section>

<style>
  section {
    margin-top: var(--space-6);
  }

  section > :global(* + *) {
    margin-top: var(--space-4);
  }

  #caveats,
  #terms {
    break-inside: avoid;
  }

  /* So that three rows of charts fit on a page. */
  @media print {
    #curves {
      --chart-scale: 0.76;
    }

    #comparison,
    #importance,
    #models {
      --chart-scale: 0.9;
    }
  }

  .heading {
    padding-top: var(--space-4);
    border-top: 1px solid var(--border-strong);
    break-inside: avoid;
    break-after: avoid;
  }

  h2 {
    font-size: var(--text-xl);
    letter-spacing: -0.01em;
  }

  span {
    margin-right: var(--space-1);
    color: var(--accent);
  }
</style>
