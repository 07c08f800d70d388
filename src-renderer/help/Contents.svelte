<!-- @component The manual's pages by part, with the sections of the one on show. -->
<script lang="ts">
  import type { Manual, ManualPage } from '$shared/manual';

  const { parts, shown }: { parts: Manual['parts']; shown: ManualPage | null } = $props();
</script>

<nav aria-label="Contents">
  {#each parts as { title, pages } (title)}
    <p class="help">{title}</p>
    <ul class="plain-list" aria-label={title}>
      {#each pages as page (page.name)}
        {const current = $derived(page.name === shown?.name)}
        <li>
          <a href="#/{page.name}" aria-current={current ? 'page' : undefined}>{page.title}</a>
          {#if current}
            <ul
              class="plain-list sections"
              {@attach (list) => list.parentElement?.scrollIntoView({ block: 'nearest' })}
            >
              {#each page.passages.filter(({ depth }) => depth === 2) as { address, heading } (address)}
                <li><a href="#/{address}">{heading}</a></li>
              {/each}
            </ul>
          {/if}
        </li>
      {/each}
    </ul>
  {/each}
</nav>

<style>
  nav {
    overflow-y: auto;
    padding: 0 var(--space-2) var(--space-4);
    border-right: 1px solid var(--border);
    background: var(--frame);
  }

  p {
    padding: var(--space-3) var(--space-2) var(--space-1);
    font-weight: 600;
  }

  a {
    display: block;
    padding: 0.1875rem var(--space-2);
    border-radius: var(--radius);
    color: var(--text);
    text-decoration: none;
  }

  a:hover {
    background: var(--hover);
  }

  a[aria-current] {
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 500;
  }

  .sections a {
    margin-left: var(--space-3);
    color: var(--text-muted);
  }
</style>
