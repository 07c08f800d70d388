<script lang="ts">
  import Select from '../components/Select.svelte';

  interface Props {
    value: number;
    /** Places in `classes`. */
    offered: number[];
    classes: string[];
    onchange: (positive: number) => void;
  }

  const { value, offered, classes, onchange }: Props = $props();
  const options = $derived(offered.map((code) => ({ value: code, label: `${classes[code]} against the rest` })));
</script>

{#if classes.length > 0}<Select label="Class" {value} {options} {onchange} />{/if}
