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
  import { allSplits, CARD, inView, layOut, openToFit, type Placed } from './layout';
  import Legend from './Legend.svelte';
  import NodeCard from './NodeCard.svelte';
  import Overview from './Overview.svelte';
  import { pathTo, type Scene } from './scene';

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

  /** From afar the marks are too small to aim at, so a click goes to the nearest. */
  function approach({ offsetX, offsetY }: MouseEvent): void {
    const [across, down] = camera.transform.invert([offsetX, offsetY]);
    const distance = (placed: Placed): number =>
      Math.hypot(placed.x - across, placed.depth * pitch + CARD.height / 2 - down);
    go(shown.reduce((nearest, placed) => (distance(placed) < distance(nearest) ? placed : nearest)).index);
  }

  function onclick(event: MouseEvent): void {
    if (distant) return approach(event);
    const element = event.target as Element;
    const node = element.closest<SVGElement>('[data-node]')?.dataset.node;
    if (node === undefined) return;
    if (element.closest('[data-tab]') || (event.detail === 2 && Number(node) === selected)) toggle(Number(node));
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
      {#if distant}
        <Overview {scene} {shown} {current} {pitch} scale={k} grain={viewport.grain} />
      {:else}
        <Branches {scene} {shown} {path} {pitch} />
      {/if}
      {#each distant ? [current] : shown as placed (placed.index)}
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
          {#if !distant}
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
    outline-width: 1px;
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
