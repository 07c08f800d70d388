<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import { counted } from '$shared/format';
  import type { DataState } from '$shared/protocol';
  import { COMMANDS } from '../commands';
  import Button from '../components/Button.svelte';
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
</script>

<header>
  <strong class="truncate" title={data.fileName}>{data.fileName}</strong>
  <span class="muted">{size}</span>
  <TargetPicker columns={data.summary?.columns ?? []} />
  <FindBest />
  <Button
    variant="primary"
    icon={Play}
    disabled={!app.canRun}
    title={app.canRun ? `Fit and compare the models (${shortcutLabel('Enter')})` : 'Pick a target first'}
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
    padding: 0 var(--space-3) 0 var(--space-4);
  }

  strong {
    font-weight: 600;
  }

  span {
    flex: 1;
    margin: 0 var(--space-1);
    white-space: nowrap;
  }
</style>
