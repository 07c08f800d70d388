<!-- @component Lets a point of a chart be chosen, by a click or with the keyboard. It lies over the chart. -->
<script lang="ts">
  import { on } from 'svelte/events';
  import { highlight, moveCursor, moveOf, pointUnder } from './choosing';
  import type { Point } from './style';

  const { canvas, onchoose }: { canvas: HTMLCanvasElement; onchoose: (point: Point) => void } = $props();
  const id = $props.id();
  const cursor = { series: 0, point: 0 };
  let reached = $state.raw<Point>();

  const choose = (point?: Point): void => point && onchoose(point);

  $effect(() => on(canvas, 'click', (event) => choose(pointUnder(canvas, event))));
  $effect(() =>
    on(canvas, 'mousemove', (event) => void (canvas.style.cursor = pointUnder(canvas, event) ? 'pointer' : '')),
  );

  function onkeydown(event: KeyboardEvent): void {
    const move = moveOf(event.key);
    if (!move) return;
    event.preventDefault();
    reached = moveCursor(canvas, cursor, move);
  }
</script>

<button
  type="button"
  aria-label="Show the rows of a point"
  aria-describedby={id}
  {onkeydown}
  onclick={() => choose(reached)}
  onfocus={() => (reached = moveCursor(canvas, cursor))}
  onblur={() => highlight(canvas, [])}
></button>
<span {id} hidden>Left and right move along a series, up and down to another.</span>
<span class="visually-hidden" aria-live="polite">{reached?.tip}</span>

<style>
  button {
    position: absolute;
    inset: 0;
    border: 0;
    border-radius: var(--radius);
    background: none;
    pointer-events: none;
  }
</style>
