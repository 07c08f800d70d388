<script lang="ts" generics="Value extends string | number">
  interface Props {
    value: Value;
    options: readonly { value: Value; label: string; disabled?: boolean }[];
    /** The accessible name of the group. */
    label: string;
    /** Without this the choice is written to `value`, which can be bound. */
    onchange?: (value: Value) => void;
  }

  let { value = $bindable(), options, label, onchange }: Props = $props();
  const name = $props.id();

  function choose(event: MouseEvent & { currentTarget: HTMLElement }, chosen: Value): void {
    if (chosen === value) return;
    if (onchange) onchange(chosen);
    else value = chosen;
    // The owner may refuse the choice, so the control shows only what it is given.
    if (chosen !== value) event.preventDefault();
  }
</script>

<div role="radiogroup" aria-label={label}>
  {#each options as option (option.value)}
    <label class={{ chosen: option.value === value }}>
      <input
        type="radio"
        {name}
        checked={option.value === value}
        disabled={option.disabled}
        onclick={(event) => choose(event, option.value)}
      />
      {option.label}
    </label>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    height: var(--control-height);
    padding: 2px;
    border-radius: var(--radius);
    background: var(--hover);
  }

  label {
    position: relative;
    display: grid;
    flex: auto;
    place-items: center;
    padding: 0 0.625rem;
    border-radius: var(--space-1);
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 500;
    white-space: nowrap;
  }

  .chosen {
    background: var(--surface);
    box-shadow: 0 0 0 1px var(--border-strong);
    color: var(--text);
  }

  label:has(:disabled) {
    opacity: 0.45;
  }

  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    border-radius: inherit;
    appearance: none;
  }

  input:enabled {
    cursor: pointer;
  }
</style>
