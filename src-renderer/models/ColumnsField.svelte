<!-- @component A field that gives some ordered columns a choice each: a search for one to add, and a line for each that was. -->
<script lang="ts" generics="Choice extends string | number">
  import X from '@lucide/svelte/icons/x';
  import type { ComponentProps } from 'svelte';
  import Button from '../components/Button.svelte';
  import Field from '../components/Field.svelte';
  import Select from '../components/Select.svelte';
  import ChosenList from './ChosenList.svelte';
  import ColumnPicker from './ColumnPicker.svelte';

  interface Props extends Pick<ComponentProps<typeof Field>, 'label' | 'help' | 'error'> {
    lines: [column: string, choice: Choice][];
    options: readonly { value: Choice; label: string }[];
    /** The choice of a column that has just been added. */
    initial: Choice;
    /** The accessible names of the list, and what goes before a column's name in those of its two controls. */
    names: { list: string; choice: string; remove: string };
    disabled: boolean;
    onchange: (lines: [column: string, choice: Choice][]) => void;
  }

  const { label, help, error, lines, options, initial, names, disabled, onchange }: Props = $props();

  let picker = $state<ColumnPicker>();

  function remove(place: number): void {
    picker?.focus();
    onchange(lines.toSpliced(place, 1));
  }
</script>

<Field {label} {help} {error} onreset={lines.length > 0 ? () => onchange([]) : undefined}>
  {#snippet children(control)}
    <ColumnPicker
      bind:this={picker}
      {control}
      ordered
      taken={lines.map(([column]) => column)}
      {disabled}
      onchoose={(column) => onchange([...lines, [column, initial]])}
    />
  {/snippet}
</Field>

{#if lines.length > 0}
  <ChosenList label={names.list}>
    {#each lines as [column, value], place (column)}
      <span class="truncate" title={column}>{column}</span>
      <Select
        label="{names.choice}: {column}"
        {value}
        {options}
        onchange={(choice) => onchange(lines.with(place, [column, choice]))}
      />
      <Button variant="ghost" icon={X} label="{names.remove}: {column}" onclick={() => remove(place)} />
    {/each}
  </ChosenList>
{/if}
