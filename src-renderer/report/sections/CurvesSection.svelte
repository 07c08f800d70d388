<script lang="ts">
  import CardGrid from '../../charts/CardGrid.svelte';
  import ClassChoice from '../../diagnosis/ClassChoice.svelte';
  import CurveCards from '../../diagnosis/CurveCards.svelte';
  import { Overlay } from '../../diagnosis/overlay.svelte';
  import { overlaid } from '../../diagnosis/series';
  import Toolbar from '../../diagnosis/Toolbar.svelte';
  import type { SectionProps } from '../contents/sections';

  const { content, study }: SectionProps<'curves'> = $props();
  const overlay = new Overlay();
  let wanted = $state<number>();
  const views = $derived(content.curves.filter(({ set }) => set === overlay.setIn(study)));
  const view = $derived(views.find(({ positive }) => positive === wanted) ?? views[0]);
  const all = $derived(content.models.map((model, place) => ({ ...model, id: String(place) })));
  const models = $derived(
    all.flatMap((model, place) => {
      const curves = view.byModel[place];
      return curves ? { ...overlaid(model, all), curves } : [];
    }),
  );
</script>

<Toolbar {overlay} {models} {study}>
  <ClassChoice
    value={view.positive}
    offered={views.map(({ positive }) => positive)}
    classes={study.classes}
    onchange={(positive) => (wanted = positive)}
  />
</Toolbar>
{#if models.length > 0}
  <CardGrid even><CurveCards models={overlay.shown(models)} {view} {study} /></CardGrid>
{/if}
