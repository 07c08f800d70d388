<!-- @component The views that the user added, each drawn by the component that drew it in the window. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import { unpackView } from '$shared/added-views';
  import type { Study } from '$shared/results';
  import type { SectionProps } from '../contents/sections';
  import Subpart from '../Subpart.svelte';
  import { VIEWS } from '../views';

  const { content, study }: SectionProps<'views'> = $props();
  const components = new Map(Object.entries(VIEWS) as [string, Component<{ data: unknown; study: Study }>][]);
</script>

{#each content as { view, title, data } (title + data)}
  {const View = $derived(components.get(view))}
  <Subpart {title}><View data={unpackView(data)} {study} /></Subpart>
{/each}
