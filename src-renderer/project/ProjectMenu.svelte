<!-- @component The project's name, which opens its menu. A browser has no other. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { DropdownMenu } from 'bits-ui';
  import { bridge } from '../bridge';
  import { COMMANDS } from '../commands';
  import { shortcutLabel } from '../frame/shortcuts';
  import { app } from '../store.svelte';
  import { downloadProject } from './saving';
  import { projectEditor, stepLabel, undoing } from './undo.svelte';

  const { name }: { name: string } = $props();
  const { project } = $derived(app);

  const EMBEDDING = {
    no: 'The project file only refers to the table’s file.',
    yes: 'Whoever gets the project file can read every row.',
    must: 'Always, since this table has no lasting file of its own.',
  };
</script>

{#snippet item(label: string, action: () => unknown, enabled: boolean, keys?: string)}
  <DropdownMenu.Item class="popup-item" textValue={label} disabled={!enabled} onSelect={() => action()}>
    <span class="label truncate" title={label}>{label}</span>
    {#if keys}<span class="help" aria-hidden="true">{keys}</span>{/if}
  </DropdownMenu.Item>
{/snippet}

<DropdownMenu.Root>
  <DropdownMenu.Trigger>
    {#snippet child({ props })}
      <button {...props} type="button" title={project?.file ?? name}>
        <span class="visually-hidden">Project</span>
        <strong class="truncate">{name}</strong>
        <ChevronDown class="muted" aria-hidden="true" />
      </button>
    {/snippet}
  </DropdownMenu.Trigger>
  <DropdownMenu.Content
    class="popup project-menu"
    align="start"
    sideOffset={4}
    preventScroll={false}
    aria-label="Project"
  >
    {@render item('Open…', COMMANDS.open, true, shortcutLabel('O'))}
    {@render item('Save', COMMANDS.save, project !== null, shortcutLabel('S'))}
    {@render item('Save as…', COMMANDS.saveAs, project !== null, shortcutLabel('S', { shift: true }))}
    {#if bridge.download}{@render item('Download a copy', downloadProject, project !== null)}{/if}
    {#if project}
      <DropdownMenu.CheckboxItem
        class="popup-item"
        textValue="Include the data"
        disabled={project.embeds === 'must'}
        closeOnSelect={false}
        bind:checked={() => project.embeds !== 'no', () => void COMMANDS.embedData()}
      >
        <div class="label">
          Include the data
          <p class="help">{EMBEDDING[project.embeds]}</p>
        </div>
        <span class={['box', { ticked: project.embeds !== 'no' }]}><Check aria-hidden="true" /></span>
      </DropdownMenu.CheckboxItem>
    {/if}
    <DropdownMenu.Separator class="rule" />
    {#each ['undo', 'redo'] as const as direction (direction)}
      {@render item(
        stepLabel(projectEditor, direction),
        () => projectEditor.move(direction),
        app.nextSteps[direction] !== null,
        undoing.view ? undefined : shortcutLabel('Z', { shift: direction === 'redo' }),
      )}
    {/each}
  </DropdownMenu.Content>
</DropdownMenu.Root>

<style>
  button {
    position: relative;
    display: flex;
    align-items: center;
    gap: var(--space-1);
    min-width: 3rem;
    max-width: 20rem;
    height: var(--control-height);
    padding: 0 var(--space-1) 0 var(--space-2);
    border-radius: var(--radius);
  }

  button:hover,
  button[aria-expanded='true'] {
    background: var(--hover);
  }

  strong {
    font-weight: 600;
  }

  .label {
    flex: 1;
  }

  .box {
    display: grid;
    padding: 1px;
    border: 1px solid var(--border-strong);
    border-radius: var(--space-1);
    color: transparent;
    font-size: var(--text-xs);
  }

  .ticked {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--on-accent);
  }

  :global(.project-menu) {
    width: 23rem;
  }

  :global(.project-menu .rule) {
    margin: var(--space-1) 0;
    border-top: 1px solid var(--border);
  }

  :global(.project-menu [data-disabled]) {
    color: var(--text-faint);
    cursor: default;
  }

  :global([data-disabled]) > .box {
    opacity: 0.45;
  }
</style>
