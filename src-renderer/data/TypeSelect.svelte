<script lang="ts">
  import type { ColumnSummary, ColumnType } from '$shared/table';
  import Select from '../components/Select.svelte';
  import { chosenType, retype, TYPES } from './columns';

  const { column, ...rest }: { column: ColumnSummary; id?: string; label?: string; quiet?: boolean } = $props();
  const options = (Object.keys(TYPES) as ColumnType[]).map((value) => ({ value, label: TYPES[value].label }));
</script>

<Select
  {...rest}
  {options}
  value={chosenType(column.name)?.type ?? column.type}
  onchange={(type) => retype(column.name, { type })}
/>
