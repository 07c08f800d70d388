<!-- @component A button for each answer to what a message about the file leaves open; nothing if it asks nothing. -->
<script lang="ts">
  import type { DataState } from '$shared/protocol';
  import type { ImportOptions } from '$shared/table';
  import Button from '../../components/Button.svelte';
  import { choiceAskedBy, originOf, readOpenTable, withOption } from './choices';

  /** The form has the rest. */
  const MOST_BUTTONS = 6;

  interface Props {
    data: DataState;
    message: string;
    /** For a file other than the open table. */
    onchange?: (options: ImportOptions) => void;
  }

  const { data, message, onchange = readOpenTable }: Props = $props();
  const choice = $derived(choiceAskedBy(message, data));
  const inUse = $derived({ encoding: 'utf-8', sheet: originOf(data).workbook?.sheet, ...data.options });
</script>

{#if choice}
  {const { key, label, values, asked } = $derived(choice)}
  {const offered = $derived(
    values.filter(([value]) => value !== inUse[key] && (asked?.likely?.includes(String(value)) ?? true)),
  )}
  <div role="group" aria-label="Choices for {label.toLowerCase()}">
    {#each offered.slice(0, MOST_BUTTONS) as [value, name] (value)}
      <Button onclick={() => onchange(withOption(data.options, key, value))}>
        {key === 'decimal' ? `Decimal ${name.toLowerCase()}` : name}
      </Button>
    {/each}
  </div>
{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: var(--space-2);
    max-width: 26rem;
  }
</style>
