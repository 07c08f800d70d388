<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import { counted } from '$shared/format';
  import type { DataState } from '$shared/protocol';
  import { COMMANDS } from '../commands';
  import Button from '../components/Button.svelte';
  import ProjectMenu from '../project/ProjectMenu.svelte';
  import { savedState } from '../project/standing';
  import FindBest from '../search/FindBest.svelte';
  import { app } from '../store.svelte';
  import { shortcutLabel } from './shortcuts';
  import TargetPicker from './TargetPicker.svelte';

  const { data }: { data: DataState } = $props();
  const size = $derived(
    data.summary
      ? `${counted(data.summary.rows, 'row')} · ${counted(data.summary.columns.length, 'column')}`
      : data.error
        ? 'Could not be read'
        : 'Reading…',
  );
  const name = $derived(app.project?.name ?? data.fileName);
  const saved = $derived(app.project && savedState(app.project));
  const obstacle = $derived(app.project?.trouble ? 'The data is not as it was saved' : 'Pick a target first');
</script>

<header>
  <ProjectMenu {name} />
  {#if saved}<span class="badge" title={saved.help}>{saved.label}</span>{/if}
  <span class="size muted truncate" title="{data.fileName}: {size}">
    {data.fileName.startsWith(name) ? size : `${data.fileName} · ${size}`}
  </span>
  <TargetPicker columns={data.summary?.columns ?? []} />
  <FindBest />
  <Button
    variant="primary"
    icon={Play}
    disabled={!app.canRun}
    title={app.canRun ? `Fit and compare the models (${shortcutLabel('Enter')})` : obstacle}
    onclick={COMMANDS.run}
  >
    Run
  </Button>
</header>

<style>
  header {
    display: flex;
    grid-area: top;
    align-items: center;
    gap: var(--space-2);
    height: 3rem;
    padding: 0 var(--space-3) 0 var(--space-2);
  }

  .size {
    flex: 1 1 8rem;
    margin: 0 var(--space-1);
  }
</style>
