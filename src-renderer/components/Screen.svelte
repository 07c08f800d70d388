<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    subtitle?: string;
    /** Controls at the right of the title. */
    actions?: Snippet;
    /** The panel on the right, usually a few `Section`s. */
    details?: Snippet;
    /** The header runs above the panel too, so that its controls stay put when the panel comes and goes. */
    wideHeader?: boolean;
    /** The content fills the space and scrolls itself. Otherwise it is a padded, scrolling column. */
    flush?: boolean;
    /** The tab on show. Another starts at its top. */
    view?: string;
    children: Snippet;
  }

  const { title, subtitle, actions, details, wideHeader = false, flush = false, view, children }: Props = $props();
  // Unlike the prop, this changes only when the text does.
  const shown = $derived(view);

  function startAtTop(element: HTMLElement): void {
    if (shown !== undefined) element.scrollTop = 0;
  }
</script>

<div class={['screen', { wideHeader }]}>
  <header>
    <h1 class="truncate" {title}>{title}</h1>
    <p class="muted truncate" title={subtitle}>{subtitle}</p>
    {@render actions?.()}
  </header>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to reach whatever scrolls) -->
  <div class={['content', { flush }]} tabindex={flush ? undefined : 0} {@attach startAtTop}>{@render children()}</div>
  {#if details}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <section class="details" aria-label="Details" tabindex="0" {@attach startAtTop}>{@render details()}</section>
  {/if}
</div>

<style>
  .screen {
    display: grid;
    flex: 1;
    grid-template: 'header details' auto 'content details' minmax(0, 1fr) / minmax(0, 1fr) auto;
    min-width: 0;
    min-height: 0;
  }

  .wideHeader {
    grid-template-areas: 'header header' 'content details';
  }

  header {
    display: flex;
    grid-area: header;
    align-items: center;
    gap: var(--space-2);
    height: 2.75rem;
    padding: 0 var(--space-3) 0 var(--space-4);
    border-bottom: 1px solid var(--border);
  }

  header p {
    flex: 1;
    margin-left: var(--space-1);
  }

  .content {
    position: relative;
    display: flex;
    flex-direction: column;
    grid-area: content;
    min-height: 0;
    outline-offset: -2px;
  }

  .content:not(.flush) {
    gap: var(--space-4);
    padding: var(--space-4);
    overflow: auto;
  }

  .details {
    position: relative;
    grid-area: details;
    width: clamp(18rem, 22vw, 23rem);
    overflow: hidden auto;
    border-left: 1px solid var(--border);
    outline-offset: -2px;
    background: var(--surface);
  }
</style>
