<script lang="ts" generics="Value extends string | number">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import type { HTMLSelectAttributes } from 'svelte/elements';

  interface Props extends Omit<HTMLSelectAttributes, 'value' | 'onchange'> {
    value: Value;
    options: readonly { value: Value; label: string; disabled?: boolean }[];
    /** The accessible name, unless a <label> gives one. */
    label?: string;
    /** Drawn without a border until it is pointed at, for use in a table. */
    quiet?: boolean;
    /** Without this the choice is written to `value`, which can be bound. */
    onchange?: (value: Value) => void;
  }

  let { value = $bindable(), options, label, quiet = false, onchange, ...rest }: Props = $props();

  function choose({ currentTarget: select }: { currentTarget: HTMLSelectElement }): void {
    const chosen = options[select.selectedIndex].value;
    if (!onchange) return void (value = chosen);
    onchange(chosen);
    // The owner may refuse the choice, so the control shows only what it is given.
    select.selectedIndex = options.findIndex((option) => option.value === value);
  }
</script>

<span class={{ quiet }}>
  <select class="input truncate" aria-label={label} {value} onchange={choose} {...rest}>
    {#each options as option (option.value)}
      <option value={option.value} disabled={option.disabled}>{option.label}</option>
    {/each}
  </select>
  <ChevronDown aria-hidden="true" />
</span>

<style>
  span {
    position: relative;
    display: inline-flex;
    align-items: center;
    min-width: 0;
  }

  select {
    width: 100%;
    padding-right: 1.625rem;
    appearance: none;
  }

  select:disabled {
    color: var(--text-faint);
    opacity: 1;
  }

  option {
    background: var(--surface);
  }

  span > :global(svg) {
    position: absolute;
    right: 0.375rem;
    color: var(--text-faint);
    pointer-events: none;
  }

  .quiet:not(:hover, :focus-within) select {
    border-color: transparent;
    background: none;
  }
</style>
