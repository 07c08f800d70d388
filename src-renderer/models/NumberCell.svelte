<!-- @component One number of a table of them. If `apply` refuses what was typed, the number comes back. -->
<script lang="ts">
  interface Props {
    label: string;
    value: number;
    /** Is not the usual number. */
    marked?: boolean;
    apply: (value: number) => boolean;
  }

  const { label, value, marked = false, apply }: Props = $props();

  function change({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const typed = input.value.trim() === '' ? 1 : Number(input.value);
    input.value = String(apply(typed) ? typed : value);
  }
</script>

<input
  class={['input number', { marked }]}
  aria-label={label}
  title={label}
  autocomplete="off"
  inputmode="decimal"
  {value}
  onchange={change}
  onfocus={({ currentTarget }) => currentTarget.select()}
/>

<style>
  input {
    width: 100%;
    min-width: 0;
    padding-inline: 0.375rem;
  }

  .marked {
    background: var(--accent-soft);
    font-weight: 600;
  }
</style>
