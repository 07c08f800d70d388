<!-- @component The field for monotone constraints. -->
<script lang="ts">
  import {
    constrainedFigure,
    directionsOf,
    parseConstraints,
    writeConstraints,
    type Constraint,
  } from '$shared/by-column';
  import type { PerColumnSetting } from '$shared/settings';
  import { app } from '../store.svelte';
  import ColumnsField from './ColumnsField.svelte';
  import { refusalOf } from './predictors';

  type Line = [column: string, direction: Constraint['direction']];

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
  const lines = $derived(constraints.map(({ column, direction }): Line => [column, direction]));

  const apply = (changed: Line[]): void =>
    onchange(writeConstraints(changed.map(([column, direction]) => ({ column, direction }))) || initial);
</script>

<ColumnsField
  {label}
  {help}
  {error}
  {lines}
  options={DIRECTIONS}
  initial="up"
  names={{ list: 'Constrained columns', choice: 'Direction', remove: 'Remove constraint' }}
  disabled={!app.plannedStudy || classes.length > 2}
  onchange={apply}
/>
