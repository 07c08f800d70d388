<!-- @component One model in the chosen format: what it reads and gives, how it starts, and the ways to take it away. -->
<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Copy from '@lucide/svelte/icons/copy';
  import Download from '@lucide/svelte/icons/download';
  import { EXPORT_FORMATS, MOST_COPIED_BYTES, SQL_DIALECTS, type Exported, type ExportOptions } from '$shared/export';
  import { formatBytes } from '$shared/figure-text';
  import { counted } from '$shared/format';
  import Button from '../../components/Button.svelte';
  import Callout from '../../components/Callout.svelte';
  import Card from '../../components/Card.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import { attempt, main, saveByPath } from '../../store.svelte';
  import { Answer } from '../../tree/studio/answer.svelte';
  import { options } from './options.svelte';

  const MOST_LISTED = 24;

  const { id, name }: { id: string; name: string } = $props();

  const asked = $derived({ ...options });
  const preview = new Answer<ExportOptions, Exported>(
    () => asked,
    (own) => main.exportModel(id, own, 'preview'),
  );
  /** What was last done, which is shown until the options change. */
  let done = $state.raw<{ asked: ExportOptions; message: string } | null>(null);

  const titleOf = ({ format, dialect }: ExportOptions): string =>
    `${name} as ${format === 'sql' ? `SQL for ${SQL_DIALECTS[dialect]}` : EXPORT_FORMATS[format]}`;

  async function copy(own: ExportOptions): Promise<void> {
    const { text } = await main.exportModel(id, own, 'copy');
    await navigator.clipboard.writeText(text!);
    done = { asked: own, message: `Copied ${titleOf(own)}.` };
  }

  async function save(own: ExportOptions): Promise<void> {
    const saved = await saveByPath(`${name}.${own.format}`, (path) => main.exportModel(id, own, { path }));
    if (saved) done = { asked: own, message: saved.place ? `Saved as ${saved.place}.` : `Downloaded ${titleOf(own)}.` };
  }
</script>

{#snippet names(all: string[])}
  <ul>
    {#each all.slice(0, MOST_LISTED) as own, place (place)}<li class="badge truncate" title={own}>{own}</li>{/each}
    {#if all.length > MOST_LISTED}<li class="help">and {counted(all.length - MOST_LISTED, 'other')}</li>{/if}
  </ul>
{/snippet}

{#if preview.error}
  <EmptyState icon={CircleAlert} title="{name} was not exported" message={preview.error}>
    <Button onclick={preview.retry}>Try again</Button>
  </EmptyState>
{:else if !preview.last}
  <EmptyState title="Exporting {name}…" />
{:else}
  {const { bytes, inputs, outputs, text } = $derived(preview.last.value)}
  {const tooLong = $derived(bytes > MOST_COPIED_BYTES)}
  {#if done?.asked === asked}<Callout message={done.message} />{/if}
  <Card
    title={titleOf(preview.last.question)}
    subtitle="{formatBytes(bytes)}{text && tooLong ? ', too long to copy' : ''}. It predicts as the model does here."
  >
    {#snippet actions()}
      {#if text}
        <Button icon={Copy} disabled={!preview.value || tooLong} onclick={() => attempt(copy(asked))}>Copy</Button>
      {/if}
      <Button variant="primary" icon={Download} disabled={!preview.value} onclick={() => save(asked)}>Save…</Button>
    {/snippet}
    <dl>
      <dt class="muted">Reads {counted(inputs.length, 'column')}</dt>
      <dd>{@render names(inputs.map((input) => input.name).sort(new Intl.Collator().compare))}</dd>
      <dt class="muted">Gives</dt>
      <dd>{@render names(outputs)}</dd>
    </dl>
    {#if text}<textarea class="input" aria-label="The start of the export" readonly value={text}></textarea>{/if}
  </Card>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
    gap: var(--space-2) var(--space-4);
    margin: 0;
  }

  dd {
    margin: 0;
  }

  ul {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1);
    margin: 0;
    padding: 0;
  }

  li {
    display: block;
    max-width: 16rem;
  }

  textarea.input {
    display: block;
    width: 100%;
    min-height: max(14rem, 100vh - 20rem);
    margin-top: var(--space-3);
    padding: var(--space-3);
    font:
      var(--text-sm) / 1.6 ui-monospace,
      monospace;
    white-space: pre;
    resize: none;
  }
</style>
