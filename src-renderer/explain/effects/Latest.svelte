<!-- @component Shows the last answer, dimmed while a newer one is on its way, so that the page does not jump. -->
<script lang="ts" generics="View">
  import type { Snippet } from 'svelte';
  import Awaited from '../../diagnosis/Awaited.svelte';

  interface Props {
    answer: { value: unknown; error: string | null; retry(): void };
    view: View | null;
    children: Snippet<[View]>;
  }

  const { answer, view, children }: Props = $props();
</script>

<div class={{ waiting: !view }} aria-busy={!answer.value && !answer.error}>
  {#if view && !answer.error}{@render children(view)}{:else}<Awaited {answer} />{/if}
</div>

<style>
  div {
    display: grid;
    min-width: 0;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3);
  }

  div > :global(section) {
    display: grid;
    grid-template: auto 1fr / minmax(0, 1fr);
  }

  .waiting {
    min-height: 20rem;
    place-items: center;
  }

  [aria-busy='true']:not(.waiting) {
    opacity: 0.5;
    transition: opacity 0.15s 0.15s;
  }
</style>
