<script lang="ts">
  import Callout from '../../components/Callout.svelte';
  import { registerTable } from '../../components/table-register';
  import type { SectionProps } from '../contents/sections';

  const { content }: SectionProps<'summary'> = $props();
  const { warnings, verdict, figures, source, paragraphs } = $derived(content);

  registerTable(() => [['Summary'], ...[...warnings, verdict, ...paragraphs].map((text) => [text])]);
</script>

{#each warnings as message (message)}<Callout tone="danger" {message} />{/each}
<p class="verdict">{verdict}</p>
<div class="words">
  {#each paragraphs as text (text)}<p>{text}</p>{/each}
</div>
{#if figures.length > 0}
  <figure>
    <dl>
      {#each figures as { label, text, help } (label)}
        <div>
          <dt class="muted">{label}</dt>
          <dd class="figure">{text}</dd>
          <dd class="help">{help}</dd>
        </div>
      {/each}
    </dl>
    <figcaption class="help">{source}</figcaption>
  </figure>
{/if}

<style>
  p {
    overflow-wrap: anywhere;
  }

  .verdict {
    font-size: 1.0625rem;
    font-weight: 600;
  }

  .words {
    display: grid;
    gap: var(--space-2);
    margin-top: var(--space-2);
    font-size: 0.875rem;
  }

  figure {
    break-inside: avoid;
  }

  dl {
    display: flex;
    gap: var(--space-4);
    margin-bottom: var(--space-2);
  }

  dl div {
    flex: 1;
    padding: var(--space-3) var(--space-4);
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--surface);
  }

  .figure {
    font-size: 1.5rem;
    font-weight: 600;
  }
</style>
