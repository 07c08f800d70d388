<script lang="ts">
  import type { ColumnSummary, ColumnType } from '$shared/table';
  import Select from '../components/Select.svelte';
  import { chosenType, retype, TYPES } from './columns';
  import { stepOf } from './steps/steps';

  const { column, ...rest }: { column: ColumnSummary; id?: string; label?: string; quiet?: boolean } = $props();
  const fits = (type: ColumnType): boolean =>
    !column.sources ||
    [type, column.type].every((own) => own === 'categorical' || own === 'ordinal') ||
    type === column.type;
  const options = $derived(
    (Object.keys(TYPES) as ColumnType[]).map((value) => ({ value, label: TYPES[value].label, disabled: !fits(value) })),
  );
</script>

<Select
  {...rest}
  {options}
  value={stepOf('order', column.name) ? column.type : (chosenType(column.name)?.type ?? column.type)}
  onchange={(type) => retype([column], type)}
/>
