<script lang="ts">
  import SearchX from '@lucide/svelte/icons/search-x';
  import { counted } from '$shared/format';
  import EmptyState from '../components/EmptyState.svelte';
  import type { Found } from './search';

  const { found }: { found: Found[] } = $props();
</script>

<p class="visually-hidden" role="status">{counted(found.length, 'section')} found</p>
{#if found.length === 0}
  <EmptyState icon={SearchX} title="Nothing found" message="Try fewer words, or pick a page on the left." />
{:else}
  <ul class="plain-list" aria-label="Found">
    {#each found as { address, heading, page, excerpt } (address)}
      <li>
        <a href="#/{address}">
          <span class="link">{heading}</span>
          {#if heading !== page}<span class="help">{page}</span>{/if}
          <p class="muted">
            {#each excerpt as piece, place (place)}{#if place % 2}<mark>{piece}</mark>{:else}{piece}{/if}{/each}
          </p>
        </a>
      </li>
    {/each}
  </ul>
{/if}

<style>
  a {
    display: block;
    margin: 0 calc(-1 * var(--space-3));
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    text-decoration: none;
  }

  a:hover {
    background: var(--hover);
  }

  .help {
    margin-left: var(--space-1);
  }

  mark {
    background: var(--warning-soft);
    color: var(--text);
  }
</style>
