<script lang="ts">
  import ImageDown from '@lucide/svelte/icons/image-down';
  import type { ColumnSummary, NumberSummary } from '$shared/table';
  import Chart from '../charts/Chart.svelte';
  import { saveImage } from '../charts/image';
  import type { Drawing } from '../charts/style';
  import Button from '../components/Button.svelte';
  import Section from '../components/Section.svelte';
  import { binsOf, histogramChart } from './histogram-chart';
  import { formatRange } from './values';

  const { column, numbers }: { column: ColumnSummary; numbers: NumberSummary } = $props();
  const drawing: Drawing = (theme) => histogramChart(column, binsOf(numbers), theme);
</script>

<Section title="Distribution">
  {#snippet actions()}
    <Button
      variant="ghost"
      icon={ImageDown}
      label="Save as image: Distribution"
      onclick={() => saveImage(drawing, `Distribution of ${column.name}`, 'All rows that have a value.', 400)}
    />
  {/snippet}
  <Chart {drawing} description="Histogram of {column.name}, from {formatRange(column)}" height={150} />
</Section>
