<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';
  import Button from './Button.svelte';
  import { spreadsheetText, type SpreadsheetRows } from './spreadsheet';
  import { registerTable } from './table-register';

  /** `rows` gives the header first, and numbers unrounded. */
  const { rows, label = 'Copy table' }: { rows: () => SpreadsheetRows | Promise<SpreadsheetRows>; label?: string } =
    $props();
  let copied = $state(false);
  registerTable(() => rows());

  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(spreadsheetText(await rows()));
    copied = true;
    setTimeout(() => (copied = false), 1500);
  }
</script>

<Button variant="ghost" icon={copied ? Check : Copy} label={copied ? 'Copied' : label} onclick={copy} />
