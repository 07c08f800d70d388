<script lang="ts">
  import type { ColumnSummary } from '$shared/table';
  import Select from '../components/Select.svelte';
  import { app } from '../store.svelte';
  import { ROLES, setRole, type ColumnRole } from './columns';

  interface Props {
    column: ColumnSummary;
    role: ColumnRole;
    id?: string;
    label?: string;
    quiet?: boolean;
  }

  const { column, role, ...rest }: Props = $props();
  const unfit = $derived(column.type === 'text' || Boolean(column.sources?.includes(app.design.target)));
  const options = $derived(
    (Object.keys(ROLES) as ColumnRole[]).map((value) => ({
      value,
      label: ROLES[value],
      disabled: value === 'weight' ? column.type !== 'numeric' : value === 'predictor' && unfit,
    })),
  );
</script>

<Select {...rest} {options} value={role} onchange={(chosen) => setRole([column], chosen)} />
