<!-- @component A number for each class, beside the share of their sum that it comes to. -->
<script lang="ts">
  import { formatPercent } from '$shared/format';
  import { sumOf } from '$shared/numbers';
  import ClassName from './ClassName.svelte';
  import NumberCell from './NumberCell.svelte';

  interface Props {
    label: string;
    classes: string[];
    numbers: number[];
    apply: (numbers: number[]) => boolean;
  }

  const { label, classes, numbers, apply }: Props = $props();
  const total = $derived(sumOf(numbers));
</script>

<div class="list" role="group" aria-label="{label} by class">
  {#each classes as name, code (code)}
    <ClassName {name} {code} />
    <span class="number muted">{formatPercent(numbers[code] / total)}</span>
    <NumberCell label="{label}: {name}" value={numbers[code]} apply={(own) => apply(numbers.with(code, own))} />
  {/each}
</div>

<style>
  .list {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto 4.5rem;
    align-items: center;
    gap: var(--space-1) var(--space-2);
    max-height: 14rem;
    padding: 2px;
    overflow-y: auto;
  }
</style>
