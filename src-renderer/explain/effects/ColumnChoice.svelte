<!-- @component The one or two columns of a view. Choosing one that is already the other swaps them. -->
<script lang="ts">
  import ChevronsUpDown from '@lucide/svelte/icons/chevrons-up-down';
  import ColumnPicker from '../../models/ColumnPicker.svelte';

  interface Props {
    columns: string[];
    ranked: string[];
    onchange: (columns: string[]) => void;
  }

  const { columns, ranked, onchange }: Props = $props();
  const id = $props.id();
  const labels = $derived(columns.length === 1 ? ['Column'] : ['Across', 'Up']);

  const choose = (side: number, name: string): void =>
    onchange(columns.map((own, place) => (place === side ? name : own === name ? columns[side] : own)));
</script>

{#each labels as label, side (label)}
  <div>
    <label class="muted" for="{id}-{side}">{label}</label>
    <ColumnPicker
      control={{ id: `${id}-${side}` }}
      chosen={columns[side]}
      order={ranked}
      taken={[]}
      placeholder="Search"
      disabled={false}
      onchoose={(name) => choose(side, name)}
    />
    <ChevronsUpDown aria-hidden="true" />
  </div>
{/each}

<style>
  div {
    position: relative;
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }

  div > :global(input.input) {
    width: 12rem;
    padding-right: 1.625rem;
  }

  div > :global(svg) {
    position: absolute;
    right: 0.375rem;
    color: var(--text-faint);
    pointer-events: none;
  }
</style>
