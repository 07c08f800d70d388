<!-- @component The field for columns with a degree of their own. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { TermsSetting } from '$shared/settings';
  import { degreesOf, HIGHEST_DEGREE, parsePowers, writePowers, type Power } from '$shared/terms';
  import Button from '../components/Button.svelte';
  import Field from '../components/Field.svelte';
  import Select from '../components/Select.svelte';
  import ChosenList from '../models/ChosenList.svelte';
  import ColumnPicker from '../models/ColumnPicker.svelte';
  import { refusalOf } from '../models/predictors';
  import { app } from '../store.svelte';

  const { setting, value, onchange }: { setting: TermsSetting; value: string; onchange: (value: string) => void } =
    $props();
  const DEGREES = Array.from({ length: HIGHEST_DEGREE }, (_, below) => ({
    value: below + 1,
    label: `Degree ${below + 1}`,
  }));

  let picker = $state<ColumnPicker>();
  const { label, help, initial } = $derived(setting);
  const powers = $derived(parsePowers(value) ?? []);
  const error = $derived(refusalOf((predictors) => degreesOf(label, value, predictors)));

  const apply = (changed: Power[]): void => onchange(writePowers(changed) || initial);

  function remove(place: number): void {
    picker?.focus();
    apply(powers.toSpliced(place, 1));
  }
</script>

<Field {label} {help} {error} onreset={value === initial ? undefined : () => apply([])}>
  {#snippet children(control)}
    <ColumnPicker
      bind:this={picker}
      {control}
      ordered
      taken={powers.map(({ column }) => column)}
      disabled={!app.plannedStudy}
      onchoose={(column) => apply([...powers, { column, degree: 2 }])}
    />
  {/snippet}
</Field>

{#if powers.length > 0}
  <ChosenList label="Columns with powers">
    {#each powers as { column, degree }, place (column)}
      <span class="truncate" title={column}>{column}</span>
      <Select
        label="Highest power: {column}"
        value={degree}
        options={DEGREES}
        onchange={(degree) => apply(powers.with(place, { column, degree }))}
      />
      <Button variant="ghost" icon={X} label="Remove powers: {column}" onclick={() => remove(place)} />
    {/each}
  </ChosenList>
{/if}
