<!-- @component The field for columns with a degree of their own. -->
<script lang="ts">
  import type { TermsSetting } from '$shared/settings';
  import { degreesOf, HIGHEST_DEGREE, parsePowers, writePowers, type Power } from '$shared/terms';
  import ColumnsField from '../../models/ColumnsField.svelte';
  import { refusalOf } from '../../models/predictors';
  import { app } from '../../store.svelte';

  type Line = [column: string, degree: Power['degree']];

  const { setting, value, onchange }: { setting: TermsSetting; value: string; onchange: (value: string) => void } =
    $props();
  const DEGREES = Array.from({ length: HIGHEST_DEGREE }, (_, below) => ({
    value: below + 1,
    label: `Degree ${below + 1}`,
  }));

  const { label, help, initial } = $derived(setting);
  const powers = $derived(parsePowers(value) ?? []);
  const error = $derived(refusalOf((predictors) => degreesOf(label, value, predictors)));
  const lines = $derived(powers.map(({ column, degree }): Line => [column, degree]));

  const apply = (changed: Line[]): void =>
    onchange(writePowers(changed.map(([column, degree]) => ({ column, degree }))) || initial);
</script>

<ColumnsField
  {label}
  {help}
  {error}
  {lines}
  options={DEGREES}
  initial={2}
  names={{ list: 'Columns with powers', choice: 'Highest power', remove: 'Remove powers' }}
  disabled={!app.plannedStudy}
  onchange={apply}
/>
