<!-- @component Shows the command that repeats one model or, with null, the whole comparison. -->
<script lang="ts" module>
  import type { Shell } from '$shared/shell';

  let shell = $state<Shell>(navigator.userAgent.includes('Windows') ? 'powershell' : 'posix');
</script>

<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import SquareTerminal from '@lucide/svelte/icons/square-terminal';
  import { tick } from 'svelte';
  import type { Command } from '$shared/command';
  import { commandText, needsNewPowerShell } from '$shared/shell';
  import Button from '../components/Button.svelte';
  import Callout from '../components/Callout.svelte';
  import Dialog from '../components/Dialog.svelte';
  import Segmented from '../components/Segmented.svelte';
  import { attempt, main } from '../store.svelte';

  const SHELLS = [
    { value: 'posix', label: 'macOS and Linux' },
    { value: 'powershell', label: 'PowerShell' },
  ] as const;

  const { modelId, disabled }: { modelId: string | null; disabled: boolean } = $props();
  let dialog: Dialog;
  let command = $state.raw<Command>({ lines: [], notes: [] });
  const text = $derived(commandText(command.lines, shell));

  async function open(): Promise<void> {
    const answer = await attempt(main.command(modelId));
    if (!answer) return;
    command = answer;
    await tick();
    dialog.open();
  }
</script>

<Button variant="ghost" icon={SquareTerminal} label="Copy as command" {disabled} onclick={open} />

<Dialog title="Copy as command" wide bind:this={dialog}>
  <div class="body">
    {#if text}
      <div class="heading">
        <p>In a terminal, this repeats {modelId ? 'the model' : 'the comparison'} with the same figures.</p>
        <Segmented label="Shell" options={SHELLS} bind:value={shell} />
      </div>
      <textarea class="input" aria-label="Command" readonly value={text}></textarea>
    {/if}
    {#each command.notes as { tone, message } (message)}<Callout {tone} {message} />{/each}
    {#if shell === 'powershell' && needsNewPowerShell(command.lines)}
      <Callout tone="warning" message="It needs PowerShell 7.3 or later. Earlier versions lose its double quotes." />
    {/if}
  </div>
  {#snippet buttons()}
    <Button type="submit">Close</Button>
    {#if text}
      <Button type="submit" variant="primary" icon={Copy} onclick={() => attempt(navigator.clipboard.writeText(text))}>
        Copy
      </Button>
    {/if}
  {/snippet}
</Dialog>

<style>
  .body {
    display: grid;
    justify-self: stretch;
    gap: var(--space-3);
  }

  .heading {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-3);
  }

  textarea {
    width: 100%;
    height: auto;
    max-height: 40vh;
    padding: var(--space-3);
    font-family: ui-monospace, monospace;
    font-size: var(--text-sm);
    line-height: 1.6;
    field-sizing: content;
    resize: none;
  }
</style>
