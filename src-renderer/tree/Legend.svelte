<script lang="ts">
  import { legendOf } from './legend-entries';
  import type { Scene } from './scene';

  const { scene }: { scene: Scene } = $props();
</script>

<ul class="plain-list" aria-label="Legend">
  {#each legendOf(scene) as { text, colours, role }, place (place)}
    <li class={role}>
      {#if colours.length > 0}
        <span class="colours">
          {#each colours as colour, step (step)}<span class="swatch" style:background={colour}></span>{/each}
        </span>
      {/if}
      <span class="truncate" title={text}>{text}</span>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0.125rem var(--space-3);
    color: var(--text-muted);
    font-size: var(--text-sm);
    print-color-adjust: exact;
  }

  li {
    display: flex;
    align-items: center;
    gap: 0.3125rem;
  }

  li:not(.note) .truncate {
    max-width: 10rem;
  }

  li.title .truncate {
    max-width: 18rem;
  }

  li:has(+ .note) {
    margin-right: var(--space-2);
  }

  .note {
    color: var(--text-faint);
  }

  .title {
    color: var(--text);
    font-weight: 500;
  }

  .colours {
    display: flex;
  }

  .swatch:not(:only-child) {
    width: 0.375rem;
    border-radius: 0;
  }
</style>
