<!-- @component One row's contributions as a waterfall and, where its columns are pixels, as a picture. -->
<script lang="ts">
  import { counted, formatFixed } from '$shared/format';
  import type { PixelGrid } from '$shared/pixel-grid';
  import { methodInWords, type RowReasons, type TreePath } from '$shared/reasons';
  import type { Study } from '$shared/results';
  import type { Snippet } from 'svelte';
  import CardGrid from '../../charts/CardGrid.svelte';
  import ChartCard from '../../charts/ChartCard.svelte';
  import PixelImage from '../../charts/PixelImage.svelte';
  import Card from '../../components/Card.svelte';
  import PathCard from './PathCard.svelte';
  import { stepsOf, waterfallChart } from './waterfall';
  import { cellText, wordingOf } from './wording';

  interface Props {
    data: { reasons: RowReasons; path: TreePath | null; grid: PixelGrid | null };
    study: Study;
    /** Chooses among an ensemble's trees. */
    treeChoice?: Snippet;
  }

  const { data, study, treeChoice }: Props = $props();
  const { reasons, path, grid } = $derived(data);
  const { row, base, total, cells, types, values, errors } = $derived(reasons);
  const { predictors } = $derived(study);
  const wording = $derived(wordingOf(reasons, study));
  const steps = $derived(stepsOf(reasons, predictors));
  const name = $derived(`row ${formatFixed(row + 1, 0)}`);
  const sentence = $derived(
    `For ${name} the ${wording.subject} is ${wording.amount(total)}, against a base of ${wording.amount(base)}.`,
  );
  const baseRows = $derived(
    counted(reasons.methods[0] === 'sampled' ? reasons.draws : reasons.backgroundRows, 'learning row'),
  );
</script>

<p class="finding" role="status">{sentence}</p>
<CardGrid>
  <ChartCard
    title="Reasons for {name}"
    caption="Read downwards from the base, the model’s typical answer over {baseRows}. Each bar is how much higher (orange) or lower (blue) an answer goes with that value; it shows an association, not what a change would bring. {methodInWords(
      reasons,
    )}{errors ? ' Lines are one standard error.' : ''}"
    description="{sentence} {steps.map(({ label, from, to }) => `${label}: ${wording.change(to - from)}`).join('; ')}"
    drawing={(theme) => waterfallChart(reasons, steps, wording, theme)}
    rows={() => [
      ['Column', 'Value', 'Contribution', ...(errors ? ['Standard error'] : [])],
      ['Base', '', base],
      ...predictors.map((column, at) => [
        column,
        cellText(cells[at], types[at]),
        values[at],
        ...(errors ? [errors[at]] : []),
      ]),
    ]}
    height={100 + 22 * steps.length}
  />
  {#if grid}
    <Card title="The row and its contributions as pictures">
      <div class="pictures">
        <PixelImage
          {grid}
          names={predictors}
          values={cells.map((cell) => (typeof cell === 'number' ? cell : NaN))}
          shading="image"
          description="The picture in {name}"
          height={260}
        />
        <PixelImage
          {grid}
          names={predictors}
          {values}
          shading="signed"
          format={wording.change}
          description="Each pixel’s contribution to the {wording.subject}"
          height={260}
        />
      </div>
      <p class="help">
        Orange pixels go with a higher {wording.subject}, and blue ones with a lower. A blank pixel counts too, where
        most rows have ink.
      </p>
    </Card>
  {/if}
  {#if path}<PathCard {path} {reasons} {study} actions={treeChoice} />{/if}
</CardGrid>

<style>
  .finding {
    font-size: var(--text-lg);
    font-weight: 600;
    overflow-wrap: anywhere;
  }

  .pictures {
    display: grid;
    /* The second also holds a key. */
    grid-template-columns: calc(50% - 3rem) 1fr;
    gap: var(--space-4);
    margin-bottom: var(--space-2);
  }
</style>
