<!-- @component The tree to explore: zoom, pan, fold and select, by pointer or keyboard. Only what is in view is drawn. -->
<script lang="ts">
  import ChevronsDownUp from '@lucide/svelte/icons/chevrons-down-up';
  import ChevronsUpDown from '@lucide/svelte/icons/chevrons-up-down';
  import Scan from '@lucide/svelte/icons/scan';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { untrack } from 'svelte';
  import Button from '../components/Button.svelte';
  import Branches from './Branches.svelte';
  import { Camera } from './camera.svelte';
  import { describeNode } from './labels';
  import { allSplits, CARD, inView, layOut, openToFit } from './layout';
  import Legend from './Legend.svelte';
  import NodeCard from './NodeCard.svelte';
  import { colourOf, pathTo, type Scene } from './scene';

  let { scene, selected = $bindable() }: { scene: Scene; selected: number } = $props();
  const id = $props.id();
  const ZOOM_STEP = 1.5;

  const { tree } = $derived(scene);
  /** The user's choice of open nodes; until there is one, whatever fits the window. */
  let chosen = $state.raw<Set<number> | null>(null);
  const camera: Camera = new Camera(() => layout);
  const open = $derived(chosen ?? openToFit(tree, camera.room));
  const layout = $derived(layOut(tree, open));
  const path = $derived(pathTo(tree, selected));
  const { x, y, k } = $derived(camera.transform);
  const { pitch, distant, viewport } = $derived(camera);
  /** The selected node, or the fold that hides it. */
  const current = $derived(layout.places.get([...path].find((index) => layout.places.has(index))!)!);
  const shown = $derived.by(() => {
    const seen = inView(layout.root, viewport);
    return seen.includes(current) ? seen : [...seen, current];
  });

  $effect(() => {
    if (camera.width > 0 && camera.height > 0) untrack(() => camera.moved || camera.fit());
  });

  export const openNodes = (): Set<number> => open;

  function refold(nodes: Set<number> | null): void {
    chosen = nodes;
    selected = current.index;
    camera.fit();
  }

  function toggle(index: number): void {
    if (!tree.nodes[index].split) return;
    const before = layout.places.get(index)!;
    chosen = new Set(open.has(index) ? [...open].filter((other) => other !== index) : [...open, index]);
    selected = current.index;
    camera.follow(before, layout.places.get(index)!);
    camera.reveal(layout.places.get(index)!, true);
  }

  function go(index: number | undefined): void {
    if (index === undefined) return;
    chosen = open;
    selected = index;
    camera.reveal(current);
  }

  function descend(): void {
    if (!open.has(current.index)) toggle(current.index);
    go(current.children[0]?.index);
  }

  function sidestep(step: number): void {
    const level = [...layout.places.values()].filter(({ depth }) => depth === current.depth);
    go(level[level.indexOf(current) + step]?.index);
  }

  const keys = new Map<string, () => void>([
    ['ArrowUp', () => go(current.parent?.index)],
    ['ArrowDown', descend],
    ['ArrowLeft', () => sidestep(-1)],
    ['ArrowRight', () => sidestep(1)],
    ['Home', () => go(0)],
    ['Enter', () => toggle(current.index)],
    [' ', () => toggle(current.index)],
    ['+', () => camera.zoomBy(ZOOM_STEP)],
    ['=', () => camera.zoomBy(ZOOM_STEP)],
    ['-', () => camera.zoomBy(1 / ZOOM_STEP)],
    ['0', () => camera.fit()],
  ]);

  function onkeydown(event: KeyboardEvent): void {
    const action = keys.get(event.key);
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  function onclick({ target, detail: clicks }: MouseEvent): void {
    const element = target as Element;
    const node = element.closest<SVGElement>('[data-node]')?.dataset.node;
    if (node === undefined) return;
    if (distant) go(Number(node));
    else if (element.closest('[data-tab]') || (clicks === 2 && Number(node) === selected)) toggle(Number(node));
    else selected = Number(node);
  }
</script>

<div class="stage" bind:clientWidth={camera.width} bind:clientHeight={camera.height}>
  <svg
    role="tree"
    tabindex="0"
    aria-label="Tree for {scene.study.target}. Arrow keys move between nodes; Enter folds and unfolds."
    aria-activedescendant="{id}-{current.index}"
    {onkeydown}
    {onclick}
    {@attach camera.attach}
  >
    <g transform="translate({x} {y}) scale({k})">
      <Branches {scene} {shown} {path} {pitch} boost={distant ? 0.45 / k : 1} />
      {#each shown as placed (placed.index)}
        {const { index, depth } = $derived(placed)}
        <g
          id="{id}-{index}"
          role="treeitem"
          aria-level={depth + 1}
          aria-selected={placed === current}
          aria-expanded={tree.nodes[index].split && open.has(index)}
          data-node={index}
          transform="translate({placed.x - CARD.width / 2} {depth * pitch})"
        >
          <title>{describeNode(tree, index, scene.study)}</title>
          {#if distant}
            {const width = $derived(Math.max(CARD.width, 4 / k))}
            {const hidden = $derived(placed.right - placed.left < viewport.grain ? placed.deepest - depth : 0)}
            <rect
              class={{ current: placed === current }}
              x={(CARD.width - width) / 2}
              {width}
              height={Math.max(CARD.height, 5 / k) + hidden * pitch}
              rx={2 / k}
              stroke-width={2 / k}
              style:fill={colourOf(scene, tree.nodes[index])}
            />
          {:else}
            <NodeCard {scene} {index} open={open.has(index)} selected={placed === current} foldable />
          {/if}
        </g>
      {/each}
    </g>
  </svg>
</div>

<footer>
  <Legend {scene} />
  <div class="tools">
    <Button variant="ghost" icon={ChevronsUpDown} label="Unfold all" onclick={() => refold(allSplits(tree))} />
    <Button variant="ghost" icon={ChevronsDownUp} label="Fold to the top levels" onclick={() => refold(null)} />
    <Button variant="ghost" icon={ZoomOut} label="Zoom out" onclick={() => camera.zoomBy(1 / ZOOM_STEP)} />
    <Button variant="ghost" icon={ZoomIn} label="Zoom in" onclick={() => camera.zoomBy(ZOOM_STEP)} />
    <Button variant="ghost" icon={Scan} label="Fit to the window" onclick={() => camera.fit()} />
  </div>
</footer>

<style>
  .stage {
    position: relative;
    flex: 1;
    min-height: 0;
  }

  svg {
    position: absolute;
    width: 100%;
    height: 100%;
    outline-offset: -2px;
    cursor: grab;
    user-select: none;

    &:active {
      cursor: grabbing;
    }

    &:focus:not(:focus-visible) {
      outline: none;
    }
  }

  [role='treeitem'] {
    cursor: pointer;
  }

  .current {
    stroke: var(--text);
  }

  footer {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-4);
    padding: var(--space-1) var(--space-3) var(--space-1) var(--space-4);
    border-top: 1px solid var(--border);
  }

  .tools {
    display: flex;
    flex: none;
  }
</style>
