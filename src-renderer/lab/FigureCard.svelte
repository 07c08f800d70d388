<script lang="ts">
  import type { Snippet } from 'svelte';
  import ChartCard from '../charts/ChartCard.svelte';
  import type { Figure } from '../diagnosis/figure';

  const { figure, height, controls }: { figure: Figure; height?: number; controls?: Snippet } = $props();
  const { title, reading, drawing, rows } = $derived(figure);
</script>

<ChartCard {title} caption={reading} description="{title}. {reading}" {drawing} {rows} {height} {controls} />
