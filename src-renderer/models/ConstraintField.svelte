<!-- @component The field for monotone constraints: a search for the column to add, and a line for each that was. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import {
    constrainedFigure,
    directionsOf,
    parseConstraints,
    writeConstraints,
    type Constraint,
  } from '$shared/by-column';
  import type { PerColumnSetting } from '$shared/settings';
  import Button from '../components/Button.svelte';
  import Field from '../components/Field.svelte';
  import Select from '../components/Select.svelte';
  import { app } from '../store.svelte';
  import ChosenList from './ChosenList.svelte';
  import ColumnPicker from './ColumnPicker.svelte';
  import { refusalOf } from './predictors';

  interface Props {
    setting: PerColumnSetting;
    value: string;
    classes: string[];
    onchange: (value: string) => void;
  }

  const { setting, value, classes, onchange }: Props = $props();
  const DIRECTIONS = [
    { value: 'up', label: 'Up' },
    { value: 'down', label: 'Down' },
  ] as const;

  let picker = $state<ColumnPicker>();

  const { label, initial } = $derived(setting);
  const constraints = $derived(parseConstraints(value) ?? []);
  const error = $derived(refusalOf((predictors) => directionsOf(label, value, predictors, classes.length)));
  const help = $derived(
    !app.plannedStudy
      ? setting.help
      : classes.length > 2
        ? 'These need a target of numbers or of two classes.'
        : `Up: as the column rises and the rest stay the same, ${constrainedFigure(classes)} never falls. Down: it never rises.`,
  );

  const apply = (changed: Constraint[]): void => onchange(writeConstraints(changed) || initial);

  function remove(place: number): void {
    picker?.focus();
    apply(constraints.toSpliced(place, 1));
  }
</script>

<Field {label} {help} {error} onreset={value === initial ? undefined : () => apply([])}>
  {#snippet children(control)}
    <ColumnPicker
      bind:this={picker}
      {control}
      ordered
      taken={constraints.map(({ column }) => column)}
      disabled={!app.plannedStudy || classes.length > 2}
      onchoose={(column) => apply([...constraints, { column, direction: 'up' }])}
    />
  {/snippet}
</Field>

{#if constraints.length > 0}
  <ChosenList label="Constrained columns">
    {#each constraints as { column, direction }, place (column)}
      <span class="truncate" title={column}>{column}</span>
      <Select
        label="Direction: {column}"
        value={direction}
        options={DIRECTIONS}
        onchange={(direction) => apply(constraints.with(place, { column, direction }))}
      />
      <Button variant="ghost" icon={X} label="Remove constraint: {column}" onclick={() => remove(place)} />
    {/each}
  </ChosenList>
{/if}
