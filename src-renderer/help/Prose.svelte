<!-- @component One page of the manual. -->
<script lang="ts">
  const { html }: { html: string } = $props();
</script>

<!-- eslint-disable-next-line svelte/no-at-html-tags -- The build makes it from our own pages; no user's text is in it. -->
<article>{@html html}</article>

<style>
  article {
    font-size: 0.875rem;
    line-height: 1.6;
  }

  article :global {
    :is(h1, h2, h3) {
      outline: none;
      line-height: 1.3;
      scroll-margin-top: var(--space-5);
    }

    h1 {
      font-size: 1.5rem;
    }

    h2 {
      margin-top: var(--space-6);
      font-size: 1.125rem;
    }

    h3 {
      margin-top: var(--space-5);
      font-size: var(--text-lg);
    }

    :is(p, ul, ol, pre, table) {
      margin: var(--space-3) 0 0;
    }

    :is(ul, ol) {
      padding-left: var(--space-5);
    }

    li + li {
      margin-top: var(--space-1);
    }

    strong {
      font-weight: 600;
    }

    a {
      color: var(--accent);
      text-underline-offset: 0.15em;
    }

    code {
      padding: 0.1em 0.3em;
      border-radius: var(--space-1);
      background: var(--hover);
      font:
        0.9em ui-monospace,
        monospace;
    }

    pre {
      padding: var(--space-3);
      border-radius: var(--radius);
      background: var(--hover);
      white-space: pre-wrap;
      overflow-wrap: anywhere;
    }

    pre code {
      padding: 0;
    }

    table {
      width: 100%;
      border-collapse: collapse;
      font-size: var(--text-md);
      line-height: 1.45;
    }

    :is(th, td) {
      padding: 0.375rem var(--space-3) 0.375rem 0;
      border-bottom: 1px solid var(--border);
      vertical-align: baseline;
    }

    th {
      border-color: var(--border-strong);
      color: var(--text-muted);
      font-weight: 500;
    }

    th:not([align]) {
      text-align: left;
    }
  }
</style>
