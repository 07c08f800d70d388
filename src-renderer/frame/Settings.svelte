<!-- @component How much of the machine the app may use: memory, and the disk for its cache. -->
<script lang="ts">
  import Gear from '@lucide/svelte/icons/settings';
  import { toFailure } from '$shared/errors';
  import { counted } from '$shared/format';
  import { formatBytes, parseMemory, type Storage } from '$shared/resources';
  import Button from '../components/Button.svelte';
  import Dialog from '../components/Dialog.svelte';
  import Field from '../components/Field.svelte';
  import Select from '../components/Select.svelte';
  import { attempt, main } from '../store.svelte';

  type Part = 'memory' | 'cache';

  let dialog: Dialog;
  let storage = $state.raw<Storage>();
  let failure = $state.raw<{ part: Part; message: string }>();

  async function open(): Promise<void> {
    failure = undefined;
    storage = await attempt(main.storage());
    if (storage) dialog.open();
  }

  async function change(part: Part, action: () => Promise<unknown>): Promise<void> {
    try {
      await action();
      failure = undefined;
      storage = await main.storage();
    } catch (error) {
      failure = { part, message: toFailure(error).message };
    }
  }

  const errorOf = (part: Part): string | undefined => (failure?.part === part ? failure.message : undefined);

  const setMemory = (text: string): Promise<void> =>
    change('memory', () => main.setLimits({ memory: text.trim() ? parseMemory('The budget', text) : null }));

  function keepOpen(event: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    if (event.key !== 'Enter') return;
    // Enter would close the dialog before a refusal could be read.
    event.preventDefault();
    event.currentTarget.blur();
    event.currentTarget.focus();
  }
</script>

<div class="opener"><Button variant="ghost" icon={Gear} label="Memory and cache" onclick={open} /></div>

<Dialog title="Memory and cache" bind:this={dialog}>
  {#if storage}
    {const { memory, usualMemory, cache, caching } = $derived(storage)}
    <div class="fields">
      <Field
        label="Memory budget"
        help="Larger tables are worked on from the disk. After a change, models have to be run again."
        error={errorOf('memory')}
        onreset={memory === usualMemory ? undefined : () => setMemory('')}
      >
        {#snippet children(control)}
          <input
            {...control}
            class="input number"
            autocomplete="off"
            aria-invalid={failure?.part === 'memory'}
            value={formatBytes(memory)}
            onchange={({ currentTarget }) => setMemory(currentTarget.value)}
            onkeydown={keepOpen}
          />
        {/snippet}
      </Field>
      <Field
        label="Cache large tables"
        help="They then reopen at once. A copy of their data is kept in this folder, which only you can read:"
        error={errorOf('cache')}
      >
        {#snippet children(control)}
          <Select
            {...control}
            value={caching ? 'yes' : 'no'}
            options={[
              { value: 'yes', label: 'Yes' },
              { value: 'no', label: 'No' },
            ]}
            onchange={(value) => change('cache', () => main.setLimits({ cache: value === 'yes' }))}
          />
        {/snippet}
      </Field>
      <p class="folder">{cache.folder}</p>
      <div class="use">
        <p role="status">
          {counted(cache.tables, 'table')}, {formatBytes(cache.bytes)} of at most {formatBytes(cache.mostBytes)}
        </p>
        <Button onclick={() => change('cache', () => main.clearCache())}>Clear cache</Button>
      </div>
    </div>
  {/if}
  {#snippet buttons()}
    <Button type="submit" variant="primary">Done</Button>
  {/snippet}
</Dialog>

<style>
  .opener {
    align-self: center;
    margin-bottom: var(--space-3);
  }

  .fields {
    display: grid;
    gap: var(--space-2);
    width: 100%;
  }

  input {
    width: 5.5rem;
  }

  .folder {
    padding: var(--space-1) var(--space-2);
    border-radius: var(--radius);
    background: var(--hover);
    overflow-wrap: anywhere;
    user-select: all;
  }

  .use {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2);
  }
</style>
