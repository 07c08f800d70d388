<!-- @component The panel under the tree: its size, the selected node in depth, and what becomes of the draft. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import Redo2 from '@lucide/svelte/icons/redo-2';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import Button from '../../components/Button.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import { shortcutLabel } from '../../frame/shortcuts';
  import { undoing } from '../../project/undo.svelte';
  import type { Scene } from '../scene';
  import ColumnPanel from './ColumnPanel.svelte';
  import { dock } from './dock.svelte';
  import NodeRows from './NodeRows.svelte';
  import SizePanel from './SizePanel.svelte';
  import type { Studio } from './studio.svelte';

  const { studio, scene }: { studio: Studio; scene: Scene } = $props();
  const TABS = [
    { value: 'size', label: 'Size' },
    { value: 'split', label: 'Split' },
    { value: 'candidates', label: 'Candidates' },
    { value: 'rows', label: 'Rows' },
  ] as const;

  const draft = $derived(studio.model?.draft);

  $effect(() => {
    undoing.view = {
      next: () => ({ undo: draft?.canUndo ? 'tree edit' : null, redo: draft?.canRedo ? 'tree edit' : null }),
      move: (direction) => studio[direction](),
    };
    return () => (undoing.view = null);
  });

  function show(tab: typeof dock.tab): void {
    dock.tab = tab;
    if (dock.height === 'folded') dock.height = 'usual';
  }
</script>

<section class={dock.height} aria-label="Studio">
  <header>
    <Segmented
      label="Panel"
      options={TABS}
      value={dock.height === 'folded' ? '' : dock.tab}
      onchange={(tab) => tab && show(tab)}
    />
    <Button
      variant="ghost"
      icon={ChevronDown}
      label="Make the panel smaller"
      disabled={dock.height === 'folded'}
      onclick={() => (dock.height = dock.height === 'tall' ? 'usual' : 'folded')}
    />
    <Button
      variant="ghost"
      icon={ChevronUp}
      label="Make the panel larger"
      disabled={dock.height === 'tall'}
      onclick={() => (dock.height = dock.height === 'folded' ? 'usual' : 'tall')}
    />
    <span class="help" role="status">{studio.busy ? 'Working…' : ''}</span>
    <Button
      variant="ghost"
      icon={Undo2}
      label="Undo"
      title="Undo ({shortcutLabel('Z')})"
      disabled={!draft?.canUndo}
      onclick={studio.undo}
    />
    <Button
      variant="ghost"
      icon={Redo2}
      label="Redo"
      title="Redo ({shortcutLabel('Y')})"
      disabled={!draft?.canRedo}
      onclick={studio.redo}
    />
    <Button
      variant="ghost"
      icon={RotateCcw}
      label="Back to the fitted tree"
      disabled={!draft?.shape}
      onclick={studio.reset}
    />
    <Button
      variant={studio.changed ? 'primary' : 'secondary'}
      title="Adds the tree on show to the comparison"
      disabled={!studio.changed || !studio.ready}
      onclick={studio.keep}
    >
      Keep as a model
    </Button>
  </header>
  {#if dock.height !== 'folded'}
    <div class="body">
      {#if dock.tab === 'size'}
        <SizePanel {studio} {scene} />
      {:else if !studio.subject}
        <p class="help">{studio.failure ? '' : 'Growing the large tree…'}</p>
      {:else if dock.tab === 'rows'}
        {#key JSON.stringify(studio.subject)}<NodeRows subject={studio.subject} rows={studio.node!.rows} />{/key}
      {:else}
        <ColumnPanel {studio} {scene} tab={dock.tab} />
      {/if}
    </div>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    border-top: 1px solid var(--border-strong);
    background: var(--surface);
  }

  .usual {
    height: clamp(14.5rem, 34%, 22rem);
  }

  .tall {
    height: 68%;
  }

  header {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    padding: 0.375rem var(--space-3);
  }

  header span {
    flex: 1;
  }

  .body {
    display: flex;
    flex: 1;
    min-height: 0;
    border-top: 1px solid var(--border);
  }

  p {
    margin: auto;
  }
</style>
