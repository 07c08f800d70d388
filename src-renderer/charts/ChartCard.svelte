<!-- @component A chart with its title, a text alternative, and buttons that save its image and copy its figures. -->
<script lang="ts">
  import ImageDown from '@lucide/svelte/icons/image-down';
  import type { Snippet } from 'svelte';
  import Button from '../components/Button.svelte';
  import Card from '../components/Card.svelte';
  import CopyTableButton from '../components/CopyTableButton.svelte';
  import type { SpreadsheetRows } from '../components/spreadsheet';
  import Chart from './Chart.svelte';
  import { saveImage } from './image';
  import type { Drawing, Point } from './style';

  interface Props {
    title: string;
    /** Which rows the figures came from, and how to read the marks. */
    caption: string;
    description: string;
    drawing: Drawing;
    rows: () => SpreadsheetRows;
    height?: number;
    /** Choices that change the chart. */
    controls?: Snippet;
    /** Shown in place of the canvas. The saved image is still the drawing. */
    instead?: Snippet;
    /** Shown next to the chart, in a card of twice the width. */
    beside?: Snippet;
    onchoose?: (point: Point) => void;
  }

  const {
    title,
    caption,
    description,
    drawing,
    rows,
    height = 240,
    controls,
    instead,
    beside,
    onchoose,
  }: Props = $props();
</script>

<Card {title}>
  {#snippet actions()}
    <div class="actions needs-script">
      {@render controls?.()}
      <CopyTableButton {rows} label="Copy figures: {title}" />
      <Button
        variant="ghost"
        icon={ImageDown}
        label="Save as image: {title}"
        onclick={() => saveImage(drawing, title, caption, Math.max(400, height))}
      />
    </div>
  {/snippet}
  <div class="content">
    <figure>
      {#if instead}{@render instead()}{:else}<Chart {drawing} {description} {height} {onchoose} />{/if}
      <figcaption class="help">{caption}</figcaption>
    </figure>
    {#if beside}<div class="beside">{@render beside()}</div>{/if}
  </div>
</Card>

<style>
  .actions {
    display: flex;
    align-items: center;
  }

  .actions > :global(:not(button)) {
    margin-right: var(--space-1);
  }

  .content {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-3) var(--space-6);
    height: 100%;
  }

  .beside {
    flex: 1 1 15rem;
  }

  figure {
    display: flex;
    flex: 3 1 26rem;
    min-width: 0;
    flex-direction: column;
    gap: var(--space-2);
  }
</style>
