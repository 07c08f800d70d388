<!-- @component A map of all that is unfolded, with a frame round the part in the window. Pressing or dragging moves the frame. -->
<script lang="ts">
  import { clamp } from '$shared/numbers';
  import type { Camera } from './camera.svelte';
  import { CARD, inView, type Layout, type Placed } from './layout';
  import { markShapes } from './marks';
  import type { Scene } from './scene';
  import Shapes from './Shapes.svelte';

  interface Props {
    scene: Scene;
    layout: Layout;
    camera: Camera;
    current: Placed;
  }

  const { scene, layout, camera, current }: Props = $props();
  const [WIDTH, HEIGHT, PAD] = [176, 96, 6];
  const SMALLEST_FRAME = 6;

  const level = $derived(HEIGHT / (layout.root.deepest + 1));
  const scale = $derived(Math.min(WIDTH / layout.width, (0.7 * level) / CARD.height));
  const inset = $derived((WIDTH - scale * layout.width) / 2);
  const shapes = $derived.by(() => {
    const grain = 4 / scale;
    const shown = inView(layout.root, { left: 0, right: layout.width, top: 0, bottom: Infinity, grain });
    return markShapes(scene, shown, { scale, pitch: level / scale, grain, least: 2 });
  });
  const frame = $derived.by(() => {
    const { left, right, top, bottom } = camera.viewport;
    const [x, farX] = [left, right].map((edge) => clamp(inset + scale * edge, 1 - PAD, WIDTH + PAD - 1));
    const [y, farY] = [top + 1, bottom].map((edge) => clamp(level * edge, 1 - PAD, HEIGHT + PAD - 1));
    const width = Math.max(SMALLEST_FRAME, farX - x);
    return { x: (x + farX - width) / 2, y, width, height: farY - y };
  });

  /** From the pointer to the middle of the view, so that a frame that is taken hold of does not jump. */
  let grip: [number, number] | null = null;

  function onpointerdown(event: PointerEvent & { currentTarget: Element }): void {
    if (event.button !== 0) return;
    const { left, right, top, bottom } = camera.viewport;
    grip = (event.target as Element).matches('.frame')
      ? [inset + (scale * (left + right)) / 2 - event.offsetX, (level * (top + 1 + bottom)) / 2 - event.offsetY]
      : [-PAD, -PAD];
    event.currentTarget.setPointerCapture(event.pointerId);
    onpointermove(event);
  }

  function onpointermove({ offsetX, offsetY }: PointerEvent): void {
    if (grip) camera.centreOn((offsetX + grip[0] - inset) / scale, (offsetY + grip[1]) / level);
  }
</script>

<div
  class="map"
  role="img"
  aria-label="Overview map"
  {onpointerdown}
  {onpointermove}
  onlostpointercapture={() => (grip = null)}
>
  <svg width={WIDTH + 2 * PAD} height={HEIGHT + 2 * PAD}>
    <g transform="translate({PAD + inset} {PAD}) scale({scale})"><Shapes {shapes} /></g>
  </svg>
  <svg class="over">
    <g transform="translate({PAD} {PAD})">
      <circle cx={inset + scale * current.x} cy={level * current.depth + (scale * CARD.height) / 2} r="3" />
      <rect class="frame" {...frame} rx="2" />
    </g>
  </svg>
</div>

<style>
  .map {
    position: absolute;
    top: var(--space-2);
    right: var(--space-2);
    overflow: hidden;
    border-radius: var(--radius);
    outline: 1px solid var(--border-strong);
    background: var(--surface);
    cursor: pointer;
    touch-action: none;
  }

  /* Layers of their own, so that moving the frame or the tree does not paint the map again. */
  svg {
    display: block;
    will-change: transform;
  }

  .over {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }

  circle {
    fill: var(--text);
    stroke: var(--surface);
  }

  .frame {
    fill: var(--accent);
    fill-opacity: 0.14;
    stroke: var(--accent);
    stroke-width: 1.5;
    cursor: grab;
  }
</style>
