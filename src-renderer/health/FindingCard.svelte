<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Finding, Severity } from '$shared/health';
  import Bars from './Bars.svelte';

  const BADGES: Record<Severity, { label: string; tone: string }> = {
    grave: { label: 'Grave', tone: 'danger' },
    warning: { label: 'Warning', tone: 'warning' },
    note: { label: 'Note', tone: '' },
  };

  /** `children` are the buttons that deal with it. */
  const { finding, children }: { finding: Finding; children?: Snippet } = $props();
  const badge = $derived(BADGES[finding.severity]);
</script>

<article aria-label={finding.title}>
  <div class="words">
    <header>
      <span class={['badge', badge.tone]}>{badge.label}</span>
      <h2>{finding.title}</h2>
    </header>
    <p class="muted">{finding.message}</p>
    {#if children}<div class="actions">{@render children()}</div>{/if}
  </div>
  {#if finding.picture}<div class="picture"><Bars picture={finding.picture} /></div>{/if}
</article>

<style>
  article {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-3) var(--space-5);
    padding: var(--space-3) var(--space-4);
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--surface);
    break-inside: avoid;
  }

  .words {
    display: grid;
    flex: 3 1 18rem;
    align-content: start;
    gap: var(--space-2);
    overflow-wrap: anywhere;
  }

  .picture {
    flex: 1 1 21rem;
    max-width: 30rem;
  }

  header {
    display: flex;
    align-items: baseline;
    gap: var(--space-2);
  }

  .actions {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2) var(--space-4);
  }

  .actions:not(:has(*)) {
    display: none;
  }
</style>
