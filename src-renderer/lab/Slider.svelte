<!-- @component A row of a form that picks one of some rising numbers. -->
<script lang="ts">
  import { formatNumber } from '$shared/format';
  import Field from '../components/Field.svelte';

  interface Props {
    label: string;
    help?: string;
    values: number[];
    value: number;
    onchange: (value: number) => void;
  }

  const { label, help, values, value, onchange }: Props = $props();
</script>

<Field {label} {help}>
  {#snippet children(tied)}
    <div>
      <!-- Made anew for other values, since a browser would clamp the place to the old last one. -->
      {#key values}
        <input
          {...tied}
          type="range"
          min="0"
          max={values.length - 1}
          value={values.indexOf(value)}
          aria-valuetext={formatNumber(value)}
          oninput={({ currentTarget }) => onchange(values[currentTarget.valueAsNumber])}
        />
      {/key}
      <span class="number" aria-hidden="true">{formatNumber(value)}</span>
    </div>
  {/snippet}
</Field>

<style>
  div {
    display: grid;
    grid-template-columns: var(--slider-width, 7.5rem) 2.5rem;
    align-items: center;
    height: var(--control-height);
  }

  input {
    min-width: 0;
    margin: 0;
  }
</style>
