<!-- @component What can be said of a tree seen from afar: the answers that lead to its largest nodes. -->
<script lang="ts">
  import type { Camera } from './camera.svelte';
  import type { Placed } from './layout';
  import { CAPTION, captioner } from './marks';
  import type { Scene } from './scene';

  const { scene, shown, camera }: { scene: Scene; shown: Placed[]; camera: Camera } = $props();
  const place = $derived(captioner(scene));
  const { transform, pitch, width } = $derived(camera);
  const captions = $derived(place(shown, ({ x, depth }) => transform.apply([x, depth * pitch]), width));
</script>

<g aria-hidden="true" font-size={CAPTION.size}>
  {#each captions as { index, heading, answer, x, y, width } (index)}
    <g transform="translate({Math.round(x)} {Math.round(y)})">
      <rect x={-width / 2 - 1} y={-2 * CAPTION.line - 2} width={width + 2} height={2 * CAPTION.line + 1} rx="4" />
      <text y={-CAPTION.line - 4}>{heading}</text>
      <text class="answer" y="-4">{answer}</text>
    </g>
  {/each}
</g>

<style>
  rect {
    fill: var(--background);
    fill-opacity: 0.8;
  }

  text {
    fill: var(--text-muted);
    text-anchor: middle;
  }

  .answer {
    fill: var(--text);
    font-weight: 600;
  }
</style>
