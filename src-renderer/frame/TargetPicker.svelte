<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronsUpDown from '@lucide/svelte/icons/chevrons-up-down';
  import { Combobox } from 'bits-ui';
  import { counted } from '$shared/format';
  import type { ColumnSummary } from '$shared/table';
  import { changeDesign, matching, oddOnesFirst, TYPES } from '../data/columns';
  import { app } from '../store.svelte';
  import { exceptShortcuts, onShortcut, shortcutLabel } from './shortcuts';

  /** A long list keeps both of its ends, as a target is usually among the first or last columns. */
  const SHOWN_AT_EACH_END = 60;

  const { columns }: { columns: ColumnSummary[] } = $props();
  const id = $props.id();
  let input = $state<HTMLInputElement | null>(null);
  let open = $state(false);
  /** Null until something is typed. */
  let search = $state<string | null>(null);

  const ordered = $derived(oddOnesFirst(columns, SHOWN_AT_EACH_END));
  const matches = $derived(matching(ordered, search ?? ''));
  const hidden = $derived(Math.max(0, matches.length - 2 * SHOWN_AT_EACH_END));
  const shown = $derived(matches.toSpliced(SHOWN_AT_EACH_END, hidden));

  function begin(): void {
    input?.focus();
    if (!open) input?.select();
    open = true;
  }

  function filter(event: { currentTarget: HTMLInputElement }): void {
    search = event.currentTarget.value;
    open = true;
  }

  $effect(() => {
    if (!open) search = null;
  });
</script>

<svelte:window onkeydown={onShortcut('K', begin)} />

<label for={id} class="muted">Target</label>
<Combobox.Root
  type="single"
  allowDeselect={false}
  disabled={columns.length === 0}
  bind:open
  bind:value={() => app.design.target, (target) => changeDesign({ target })}
>
  <div class={['field', { wanted: columns.length > 0 && !app.design.target }]}>
    <Combobox.Input {id} bind:ref={input} onclick={begin} oninput={filter}>
      {#snippet child({ props })}
        <input
          {...props}
          onkeydown={exceptShortcuts(props)}
          class="input truncate"
          placeholder="Pick the column to predict"
          title="{app.design.target || 'The column to predict'} ({shortcutLabel('K')})"
          aria-controls="{id}-list"
          autocomplete="off"
          value={search ?? app.design.target}
        />
      {/snippet}
    </Combobox.Input>
    <ChevronsUpDown aria-hidden="true" />
  </div>
  <Combobox.Content id="{id}-list" class="popup target-options" sideOffset={4} align="start" aria-label="Columns">
    {#each shown as { name, type, distinct }, place (name)}
      {const Icon = $derived(TYPES[type].icon)}
      {#if hidden > 0 && place === SHOWN_AT_EACH_END}
        <p class="help">{counted(hidden, 'more column')}: type to find one</p>
      {/if}
      <Combobox.Item
        id="{id}-{place}"
        onHighlight={() => document.getElementById(`${id}-${place}`)?.scrollIntoView({ block: 'nearest' })}
        class="popup-item"
        value={name}
        label={name}
        aria-label={name}
      >
        <Icon class="muted" aria-hidden="true" />
        <span class="name truncate" title={name}>{name}</span>
        {#if name === app.design.target}<Check aria-hidden="true" />{/if}
        <span class="help number">{counted(distinct, 'value')}</span>
      </Combobox.Item>
    {:else}
      <p class="help">No column has that in its name.</p>
    {/each}
  </Combobox.Content>
</Combobox.Root>

<style>
  .field {
    position: relative;
    display: flex;
    align-items: center;
  }

  input {
    width: 15rem;
    padding-right: 1.625rem;
    font-weight: 500;
  }

  input::placeholder {
    font-weight: 400;
  }

  .wanted input {
    border-color: var(--accent);
    box-shadow: 0 0 0 3px var(--accent-soft);
  }

  .field > :global(svg) {
    position: absolute;
    right: 0.375rem;
    color: var(--text-faint);
    pointer-events: none;
  }

  :global(.target-options) {
    width: 19.25rem;
    max-height: min(26rem, 70vh);
    overflow-y: auto;
  }

  .name {
    flex: 1;
  }

  p {
    padding: var(--space-2);
    text-align: center;
  }
</style>
