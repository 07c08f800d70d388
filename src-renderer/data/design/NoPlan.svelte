<!-- @component Why there is no plan to run yet. -->
<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Target from '@lucide/svelte/icons/target';
  import EmptyState from '../../components/EmptyState.svelte';
  import { app } from '../../store.svelte';
</script>

{#if app.data?.error}
  <EmptyState icon={CircleAlert} title="The file could not be read" message="The Data screen says why." />
{:else if !app.design.target}
  <EmptyState icon={Target} title="No target yet" message="Pick the column to predict in the Target box above." />
{:else if app.planError}
  <EmptyState icon={CircleAlert} title="This design cannot be run" message={app.planError} />
{:else}
  <EmptyState title="Dividing the rows…" message="If this was cancelled, Run starts it again." />
{/if}
