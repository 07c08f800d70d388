<!-- @component The tree to explore: zoom, pan, fold and select, by pointer or keyboard. Only what is in view is drawn. -->
<script lang="ts">
  import ChevronsDownUp from '@lucide/svelte/icons/chevrons-down-up';
  import ChevronsUpDown from '@lucide/svelte/icons/chevrons-up-down';
  import Scan from '@lucide/svelte/icons/scan';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import type { Snippet } from 'svelte';
  import Button from '../components/Button.svelte';
  import { Camera } from './camera.svelte';
  import Captions from './Captions.svelte';
  import { branchShapes, cardShapes, tabShapes } from './card';
  import { carriedOver, counterparts, withNodes, type Folding } from './folding';
  import { describeNode } from './labels';
  import { allSplits, CARD, inView, layOut, openToFit, type Placed } from './layout';
  import Legend from './Legend.svelte';
  import { markOf, markShapes } from './marks';
  import Overview from './Overview.svelte';
  import { pathTo, type Scene } from './scene';
  import Shapes from './Shapes.svelte';

  interface Props {
    /** When it changes, folds and the view carry over to the new tree. */
    scene: Scene;
    selected?: number;
    /** Tells this diagram from another on the same screen. */
    name?: string;
    /** Whether to start with every node, however small that makes them. */
    unfolded?: boolean;
    /** Shown in place of the legend. */
    caption?: Snippet;
  }

  let { scene, selected = $bindable(0), name = 'Tree', unfolded = false, caption }: Props = $props();
  const id = $props.id();
  const ZOOM_STEP = 1.5;
  let surface: SVGSVGElement;

  const { tree } = $derived(scene);
  const camera: Camera = new Camera(() => layout);
  const mainBranches = (): Folding => ({ scene, open: openToFit(tree, camera.room), shut: new Set() });
  const everything = (): Folding => ({ scene, open: allSplits(tree), shut: new Set() });
  /** Until the user or a new tree settles them, the folds are whatever fits the window. */
  let settled = false;
  let latest: Folding | undefined;
  let folding = $derived.by(() => {
    settled ||= latest !== undefined && latest.scene.tree.nodes.length !== tree.nodes.length;
    return (latest = settled && latest ? carriedOver(latest, scene) : unfolded ? everything() : mainBranches());
  });
  const { open } = $derived(folding);
  const layout = $derived(layOut(tree, open));
  const path = $derived(pathTo(tree, selected < tree.nodes.length ? selected : 0));
  const { x, y, k } = $derived(camera.transform);
  const { pitch, distant, viewport } = $derived(camera);
  const distance = $derived({ scale: k, pitch, grain: viewport.grain, least: 4 });
  /** The selected node, or the fold that hides it. */
  const current = $derived(layout.places.get([...path].find((index) => layout.places.has(index))!)!);
  const shown = $derived.by(() => {
    const seen = inView(layout.root, viewport);
    return seen.includes(current) ? seen : [...seen, current];
  });

  /** What was last on screen. */
  let drawn: { scene: Scene; places: Map<number, Placed> } | undefined;

  $effect(() => {
    const before = drawn;
    drawn = { scene, places: layout.places };
    // Still before the next paint, but not while lists of nodes are being brought up to date.
    if (before && before.scene !== scene) queueMicrotask(() => holdStill(before));
  });

  /** Keeps the selected node where it was on screen, or else its nearest ancestor that the last tree had too. */
  function holdStill(before: NonNullable<typeof drawn>): void {
    const earlier = counterparts(before.scene.tree, tree);
    let anchor = current;
    while (!before.places.has(earlier[anchor.index])) anchor = anchor.parent!;
    camera.follow(before.places.get(earlier[anchor.index])!, anchor);
  }

  export const openNodes = (): Set<number> => open;

  export const focus = (): void => surface.focus();

  /** Selects a node, unfolds the way to it and brings it into view. */
  export function show(index: number): void {
    const folded = [...pathTo(tree, tree.nodes[index].parent)].filter((above) => !open.has(above));
    if (folded.length > 0) {
      camera.hold();
      fold(withNodes(folding, folded, true));
    }
    go(index);
  }

  function fold(next: Folding): void {
    settled = true;
    folding = latest = next;
    selected = current.index;
  }

  function refold(next: Folding): void {
    fold(next);
    camera.fit();
  }

  function toggle(index: number): void {
    if (!tree.nodes[index].split) return;
    const before = layout.places.get(index)!;
    camera.hold();
    fold(withNodes(folding, [index], !open.has(index)));
    camera.follow(before, layout.places.get(index)!);
    camera.reveal(layout.places.get(index)!, true);
  }

  function go(index: number | undefined): void {
    if (index === undefined) return;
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
    const away = (placed: Placed): number => Math.hypot(placed.x - across, placed.depth * pitch - down);
    go(shown.reduce((nearest, placed) => (away(placed) < away(nearest) ? placed : nearest)).index);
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

<div class="stage" bind:contentRect={camera.window}>
  <svg
    bind:this={surface}
    role="tree"
    tabindex="0"
    aria-label="{name} for {scene.study.target}. Arrow keys move between nodes; Enter folds and unfolds."
    aria-activedescendant="{id}-{current.index}"
    {onkeydown}
    {onclick}
    {@attach camera.attach}
  >
    <g transform="translate({x} {y}) scale({k})">
      <g class="inert" aria-hidden="true">
        {#if distant}
          <Shapes shapes={markShapes(scene, shown, distance, path)} />
          <path class="ring" d={markOf(current, distance)} stroke-width={2.5 / k} />
        {:else}
          <Shapes shapes={branchShapes(scene, shown, pitch, path)} />
        {/if}
      </g>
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
            <Shapes shapes={cardShapes(scene, index)} />
            {#if placed === current}<rect class="ring" {...CARD} rx="7" stroke-width="2.5" />{/if}
            {#if tree.nodes[index].split}
              <g data-tab><Shapes shapes={tabShapes(scene, index, open.has(index) ? 'open' : 'folded')} /></g>
            {/if}
          {/if}
        </g>
      {/each}
    </g>
    {#if distant}<g class="inert"><Captions {scene} {shown} {camera} /></g>{/if}
  </svg>
  {#if camera.cropped}<Overview {scene} {layout} {camera} {current} />{/if}
</div>

<footer>
  {#if caption}{@render caption()}{:else}<Legend {scene} />{/if}
  <div class="tools">
    <Button variant="ghost" icon={ChevronsUpDown} label="Unfold all" onclick={() => refold(everything())} />
    <Button
      variant="ghost"
      icon={ChevronsDownUp}
      label="Fold to the top levels"
      onclick={() => refold(mainBranches())}
    />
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

  .inert {
    pointer-events: none;
  }

  .ring {
    fill: none;
    stroke: var(--accent);
  }

  [data-tab]:hover :global(rect) {
    fill: var(--accent-soft);
    stroke: var(--accent);
  }

  footer {
    display: flex;
    align-items: center;
    gap: var(--space-4);
    padding: var(--space-1) var(--space-3) var(--space-1) var(--space-4);
    border-top: 1px solid var(--border);
  }

  .tools {
    display: flex;
    flex: none;
    margin-left: auto;
  }
</style>
