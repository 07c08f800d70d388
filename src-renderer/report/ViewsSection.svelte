<!-- @component The views that the user added, each drawn by the component that drew it in the window. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import { unpackView, type ReportedView } from '$shared/added-views';
  import type { Study } from '$shared/results';
  import { VIEWS } from './views';

  const { views, study }: { views: ReportedView[]; study: Study } = $props();
  const components = new Map(Object.entries(VIEWS) as [string, Component<{ data: unknown; study: Study }>][]);
</script>

{#each views as { view, title, data }, place (place)}
  {const View = $derived(components.get(view))}
  <article>
    <h3>{title}</h3>
    <View data={unpackView(data)} {study} />
  </article>
{/each}

<style>
  article {
    display: flex;
    flex-direction: column;
    gap: var(--space-3);
    padding-top: var(--space-2);
  }

  h3 {
    font-size: var(--text-lg);
    overflow-wrap: anywhere;
    break-after: avoid;
  }
</style>
