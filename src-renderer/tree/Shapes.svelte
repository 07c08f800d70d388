<script lang="ts">
  import type { Shape } from './shapes';

  const { shapes }: { shapes: Shape[] } = $props();
</script>

{#each shapes as shape, place (place)}
  {const { fill = 'none', stroke, strokeWidth, opacity } = $derived(shape)}
  {#if 'text' in shape}
    {const { x, y, size, weight, anchor } = $derived(shape)}
    <text {x} {y} font-size={size} font-weight={weight} text-anchor={anchor} {fill}>{shape.text}</text>
  {:else if 'd' in shape}
    <path d={shape.d} {fill} {stroke} stroke-width={strokeWidth} stroke-opacity={opacity} />
  {:else}
    {const { x, y, width, height, radius } = $derived(shape)}
    <rect {x} {y} {width} {height} rx={radius} {fill} {stroke} stroke-width={strokeWidth} fill-opacity={opacity} />
  {/if}
{/each}
