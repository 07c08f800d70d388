<!-- @component A button for each answer to what a message about the file leaves open; nothing if it asks nothing. -->
<script lang="ts">
  import type { DataState } from '$shared/protocol';
  import Button from '../../components/Button.svelte';
  import { changeOption, choiceAskedBy, originOf } from './choices';

  /** The form has the rest. */
  const MOST_BUTTONS = 6;

  const { data, message }: { data: DataState; message: string } = $props();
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
      <Button onclick={() => changeOption(data, key, value)}>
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
