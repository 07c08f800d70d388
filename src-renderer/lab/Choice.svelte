<!-- @component A row of a form that picks from a list. -->
<script lang="ts" generics="Value extends string | number">
  import Field from '../components/Field.svelte';
  import Select from '../components/Select.svelte';

  interface Props {
    label: string;
    help?: string;
    options: readonly { value: Value; label: string; disabled?: boolean }[];
    value: Value;
    onchange: (value: Value) => void;
  }

  const { label, help, options, value, onchange }: Props = $props();
</script>

<Field {label} {help}>
  {#snippet children(tied)}<div><Select {...tied} {options} {value} {onchange} /></div>{/snippet}
</Field>

<style>
  div {
    display: grid;
    width: 10rem;
  }
</style>
