<!-- @component What a screen shows until a table is open. -->
<script lang="ts">
  import Table from '@lucide/svelte/icons/table-2';
  import { COMMANDS } from '../commands';
  import { app } from '../store.svelte';
  import Button from './Button.svelte';
  import EmptyState from './EmptyState.svelte';
</script>

<EmptyState icon={Table} title="No table is open" message="Drop a file anywhere in this window, or try a sample.">
  <Button variant="primary" onclick={COMMANDS.open}>Open a file…</Button>
  <Button onclick={() => (app.screen = 'start')}>See the samples</Button>
</EmptyState>
