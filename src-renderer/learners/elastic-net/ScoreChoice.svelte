<!-- @component Picks a class, where each has a score of its own. -->
<script lang="ts">
  import type { Study } from '$shared/results';
  import Select from '../../components/Select.svelte';

  interface Props {
    label: string;
    study: Study;
    scores: number;
    score: number;
    onchange: (score: number) => void;
  }

  const { label, study, scores, score, onchange }: Props = $props();
  const options = $derived(study.classes.slice(0, scores).map((name, value) => ({ value, label: name })));
</script>

{#if scores > 1}<span><Select {label} value={score} {options} {onchange} /></span>{/if}

<style>
  span {
    display: grid;
    max-width: 8rem;
  }
</style>
