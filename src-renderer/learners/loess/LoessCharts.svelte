<!-- @component A card for each predictor of a loess: its curve, or three slices of its surface, over the points. -->
<script lang="ts">
  import { counted } from '$shared/format';
  import type { LoessPicture } from '$shared/loess';
  import type { Study } from '$shared/results';
  import ChartCard from '../../charts/ChartCard.svelte';
  import { cellText, fitChart, targetTitle } from './fit-chart';

  const { picture, study }: { picture: LoessPicture; study: Study } = $props();
  const { views, targets } = $derived(picture);
  const target = $derived(targetTitle(picture, study));
  const points = $derived(
    targets.length === 0
      ? 'Fitted to the learning rows.'
      : `The points are ${targets.length < study.learningRows ? 'a sample of' : 'the'} ${counted(targets.length, 'learning row')}.`,
  );
  const others = $derived(views.length > 2 ? 'the other predictors at their medians' : 'at its median');
</script>

{#each views as view, along (along)}
  {const name = $derived(study.predictors[along])}
  {const { by, slices } = $derived(view)}
  {const sliced = $derived(by === undefined ? [] : [study.predictors[by]])}
  <ChartCard
    title="The fit along {name}"
    caption={by === undefined
      ? points
      : `${points} They are grouped by ${sliced[0]}, and each line is a slice of the surface through one group, ${others}.`}
    description="{target} against {name}, with {by === undefined
      ? 'the fitted curve'
      : `${counted(slices.length, 'slice')} of the fitted surface`}."
    height={views.length === 1 ? 320 : 260}
    rows={() => [
      [...sliced, name, `Fitted ${target}`],
      ...slices.flatMap(({ at, curve }) =>
        curve.map(({ x, y }) => [
          ...(by === undefined ? [] : [cellText(views[by], at)]),
          view.dates ? cellText(view, x) : x,
          y,
        ]),
      ),
    ]}
    drawing={(theme) => fitChart(picture, along, study, theme)}
  />
{/each}
