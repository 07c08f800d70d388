<!-- @component Numbers by column as an image or heat map. For a card with its buttons, give `pixelChart` to `ChartCard`. -->
<script lang="ts">
  import Chart from './Chart.svelte';
  import { pixelChart, type PixelPicture } from './pixels';

  const { description, height = 196, ...picture }: PixelPicture & { description: string; height?: number } = $props();
</script>

<Chart drawing={(theme) => pixelChart(picture, theme)} {description} {height} live />
