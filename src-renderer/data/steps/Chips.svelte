<!-- @component A short list of texts, each with a button that removes it, and a box to type another in. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';

  interface Props {
    values: string[];
    /** Names the box. */
    label: string;
    placeholder: string;
    suggestions?: string[];
    onchange: (values: string[]) => void;
  }

  const { values, label, placeholder, suggestions = [], onchange }: Props = $props();
  const id = $props.id();
  let typed = $state('');
  let box: HTMLInputElement;

  function add(): void {
    const value = typed.trim().normalize();
    typed = '';
    if (value !== '' && !values.includes(value)) onchange([...values, value]);
  }

  function remove(value: string): void {
    box.focus();
    onchange(values.filter((other) => other !== value));
  }
</script>

<div>
  {#each values as value, place (place)}
    <button type="button" class="badge" aria-label="Remove {value}" title={value} onclick={() => remove(value)}>
      <span class="truncate">{value}</span><X aria-hidden="true" />
    </button>
  {/each}
  <input
    class="input"
    aria-label={label}
    list={id}
    {placeholder}
    bind:this={box}
    bind:value={typed}
    onblur={add}
    onkeydown={(event) => event.key === 'Enter' && (event.preventDefault(), add())}
  />
  <datalist {id}>
    {#each suggestions.filter((value) => !values.includes(value)) as value (value)}<option {value}></option>{/each}
  </datalist>
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-1);
  }

  button {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    max-width: 14rem;
    height: 1.5rem;
    color: var(--text);
    font-size: var(--text-sm);
  }

  input {
    flex: 1 1 8rem;
    width: 8rem;
  }
</style>
