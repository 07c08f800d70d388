<script lang="ts">
  import ClipboardPaste from '@lucide/svelte/icons/clipboard-paste';
  import FileBox from '@lucide/svelte/icons/file-box';
  import FileText from '@lucide/svelte/icons/file-text';
  import FileUp from '@lucide/svelte/icons/file-up';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import { counted } from '$shared/format';
  import { isProjectFile } from '$shared/project';
  import { COMMANDS, openDropped, openPasted, openSample } from '../commands';
  import Button from '../components/Button.svelte';
  import EmptyState from '../components/EmptyState.svelte';
  import { shortcutLabel } from '../frame/shortcuts';
  import { app } from '../store.svelte';
  import RecentFiles from './RecentFiles.svelte';
  import UnsavedWork from './UnsavedWork.svelte';

  /** A spreadsheet copies a picture of the cells along with their text; a file manager copies the file. */
  function paste({ clipboardData }: ClipboardEvent): void {
    if (!clipboardData) return;
    const text = clipboardData.getData('text/plain');
    void (clipboardData.files.length > 0 && !text.includes('\n') ? openDropped(clipboardData.files) : openPasted(text));
  }
</script>

<svelte:document onpaste={paste} />

<div class="start">
  <div class="page">
    <header>
      <h1>Coppice</h1>
      <p class="muted">Find what predicts a column of your table, and how well. Your data stays on this computer.</p>
    </header>

    <div class="drop">
      <EmptyState
        icon={FileUp}
        title="Drop a table or a project anywhere in this window"
        message="CSV or other delimited text, Excel, Parquet, ARFF or IDX. Then pick the column to predict, and press Run."
      >
        <Button variant="primary" icon={FolderOpen} title={shortcutLabel('O')} onclick={COMMANDS.open}>
          Open a file…
        </Button>
        <Button icon={ClipboardPaste} title={shortcutLabel('V')} onclick={() => openPasted()}>Paste a table</Button>
      </EmptyState>
    </div>

    <UnsavedWork />
    <RecentFiles title="Recent projects" icon={FileBox} files={app.recent.filter(({ path }) => isProjectFile(path))} />
    <RecentFiles title="Recent tables" icon={FileText} files={app.recent.filter(({ path }) => !isProjectFile(path))} />

    <section aria-label="Samples">
      <h2>Samples</h2>
      <ul class="plain-list samples">
        {#each app.samples as { id, title, description, credit, rows, columns } (id)}
          <li>
            <button type="button" onclick={() => openSample(id)}>
              <strong>{title}</strong>
              <span class="help">{counted(rows, 'row')} · {counted(columns, 'column')}</span>
              <span class="description muted">{description}</span>
              <small>{credit}</small>
            </button>
          </li>
        {/each}
      </ul>
    </section>
  </div>
</div>

<style>
  .start {
    display: flex;
    flex: 1;
    overflow-y: auto;
  }

  .page {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-5);
    width: min(58rem, 100%);
    margin: auto;
    padding: var(--space-5) var(--space-6);
  }

  h1 {
    font-size: var(--text-xl);
    letter-spacing: -0.01em;
  }

  h2 {
    margin-bottom: var(--space-2);
  }

  strong {
    font-weight: 500;
  }

  .drop {
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius-lg);
    background: var(--surface);
  }

  .samples {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(12.5rem, 1fr));
    gap: var(--space-3);
  }

  .samples button {
    display: flex;
    flex-direction: column;
    width: 100%;
    height: 100%;
    padding: var(--space-3) var(--space-4);
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--surface);
  }

  .samples button:hover {
    border-color: var(--accent);
  }

  .description {
    flex: 1;
    margin: var(--space-2) 0;
  }

  small {
    color: var(--text-faint);
    font-size: var(--text-xs);
    overflow-wrap: anywhere;
  }
</style>
