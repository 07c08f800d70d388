<!-- @component What stands between the project and its data, or its disk. It shows on every screen. -->
<script lang="ts">
  import type { DataTrouble } from '$shared/project';
  import { bridge } from '../bridge';
  import { COMMANDS, recoverProject } from '../commands';
  import Button from '../components/Button.svelte';
  import Callout from '../components/Callout.svelte';
  import { app, attempt, main } from '../store.svelte';
  import { fromNow } from './standing';

  const trouble = $derived(app.project?.trouble);
  const keepingError = $derived(app.project?.keepingError);
  const key = $derived(JSON.stringify([app.project?.id, trouble]));
  /** The trouble in which the user has chosen to keep the saved models. */
  let settled = $state<string>();
  let passedOver = $state<string>();
  /** After a crash, a double click on the project file would otherwise hide that there is a later state of it. */
  const later = $derived.by(() => {
    const { project } = app;
    if (!project?.file || project.unsaved || project.id === passedOver) return undefined;
    return app.recoverable.find(({ file }) => file === project.file);
  });

  function describe({ kind, file, path }: DataTrouble): string {
    const what = file === 'table' ? 'table' : 'test file';
    if (settled === key) return `These are the saved models, from before the ${what} changed. None can be fitted.`;
    return kind === 'missing'
      ? `The ${what} is no longer at ${path}. The saved models still score and export, but none can be fitted without it.`
      : `The ${what} ${path} has changed since these models were fitted. They still score and export. ` +
          'With the new data, they have to be run again.';
  }

  const accept = (): Promise<void> => attempt(main.acceptChangedData());

  const locate = (): Promise<void> =>
    attempt(async () => {
      const path = await bridge.chooseTable();
      if (path !== null) await main.locateData(path);
    });
</script>

{#if trouble || keepingError || later}
  <section aria-label="The project">
    {#if trouble}
      <Callout tone={settled === key ? 'info' : 'warning'} message={describe(trouble)}>
        {#if trouble.kind === 'missing'}
          <Button variant="primary" onclick={locate}>Locate…</Button>
          {#if trouble.file === 'test'}
            <Button title="Holds test rows out of the table instead" onclick={accept}>Do without it</Button>
          {/if}
        {:else}
          {#if settled !== key}<Button onclick={() => (settled = key)}>Keep the saved models</Button>{/if}
          <Button onclick={accept}>Use the new data</Button>
          <Button title="Finds the file as it was" onclick={locate}>Locate the old…</Button>
        {/if}
      </Callout>
    {/if}
    {#if later}
      <Callout message="This project has changes from {fromNow(later.changed)} that were never saved to its file.">
        <Button onclick={() => recoverProject(later.id)}>Recover them</Button>
        <Button variant="ghost" onclick={() => (passedOver = app.project?.id)}>Not now</Button>
      </Callout>
    {/if}
    {#if keepingError}
      <Callout tone="danger" message="Your latest work would not survive a crash. {keepingError}">
        <Button onclick={COMMANDS.saveAs}>Save as…</Button>
      </Callout>
    {/if}
  </section>
{/if}

<style>
  section {
    display: grid;
    grid-area: banners;
    gap: var(--space-2);
    padding: 0 var(--space-3) var(--space-2) 0;
  }
</style>
