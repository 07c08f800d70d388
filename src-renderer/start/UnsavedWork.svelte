<!-- @component The work that is in no project file: left by a crash, by quitting, or by opening something else. -->
<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import { counted } from '$shared/format';
  import type { Recoverable } from '$shared/project';
  import { formatBytes } from '$shared/resources';
  import { recoverProject } from '../commands';
  import Button from '../components/Button.svelte';
  import Dialog from '../components/Dialog.svelte';
  import { fromNow } from '../project/standing';
  import { app, attempt, main } from '../store.svelte';

  const FIRST_SHOWN = 3;

  let dialog: Dialog;
  let doomed = $state.raw<Recoverable>();
  let all = $state(false);
  const shown = $derived(all ? app.recoverable : app.recoverable.slice(0, FIRST_SHOWN));
  const expiring = $derived(app.recoverable.filter(({ expires }) => expires).length);

  const facts = ({ changed, models, bytes }: Recoverable): string =>
    [
      fromNow(changed),
      models > 0 ? counted(models, 'fitted model') : 'no fitted models',
      ...(bytes >= 1e6 ? [formatBytes(bytes)] : []),
    ].join(' · ');

  function ask(work: Recoverable): void {
    doomed = work;
    dialog.open();
  }
</script>

{#if shown.length > 0}
  <section aria-label="Unsaved work">
    <header>
      <h2>Unsaved work</h2>
      {#if shown.length < app.recoverable.length}
        <button type="button" class="link" onclick={() => (all = true)}>
          Show all {app.recoverable.length}{expiring > 0 ? `, with ${expiring} soon to be deleted` : ''}
        </button>
      {/if}
    </header>
    <ul class="plain-list">
      {#each shown as work (work.id)}
        {const origin = $derived(
          work.file ? `Changes to ${work.file}` : work.downloaded ? 'Downloaded as it is' : 'In no project file',
        )}
        <li>
          <strong class="truncate" title={work.name}>{work.name}</strong>
          <span class="origin help truncate" title={origin}>{origin}</span>
          <span class="facts-line help">{facts(work)}</span>
          {#if work.expires}<span class="badge warning">Deleted {fromNow(work.expires)}</span>{/if}
          <Button aria-label="Recover {work.name}" onclick={() => recoverProject(work.id)}>Recover</Button>
          <Button variant="ghost" icon={Trash} label="Discard {work.name}" onclick={() => ask(work)} />
        </li>
      {/each}
    </ul>
  </section>
{/if}

<Dialog title="Discard the unsaved work on {doomed?.name}?" bind:this={dialog}>
  <p class="muted">
    This cannot be undone. {doomed?.file
      ? 'The project file stays as it was last saved.'
      : 'Your own files are left alone.'}
  </p>
  {#snippet buttons()}
    <Button type="submit">Keep</Button>
    <Button type="submit" variant="primary" onclick={() => attempt(main.discardProject(doomed!.id))}>Discard</Button>
  {/snippet}
</Dialog>

<style>
  header {
    display: flex;
    justify-content: space-between;
    margin-bottom: var(--space-2);
  }

  ul {
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--surface);
  }

  li {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-4);
  }

  li + li {
    border-top: 1px solid var(--border);
  }

  strong {
    font-weight: 500;
  }

  .origin {
    flex: 1;
  }

  .facts-line {
    margin: 0 var(--space-2);
    white-space: nowrap;
  }
</style>
