<!-- @component The type and role of all the columns that are ticked in the list. -->
<script lang="ts">
  import { counted, someOf } from '$shared/format';
  import type { ColumnSummary, ColumnType } from '$shared/table';
  import Button from '../components/Button.svelte';
  import Field from '../components/Field.svelte';
  import Section from '../components/Section.svelte';
  import Select from '../components/Select.svelte';
  import { chosenType, retype, ROLES, setRole, TYPES, type ColumnRole } from './columns';
  import { view } from './view.svelte';

  const { columns, roles }: { columns: ColumnSummary[]; roles: ColumnRole[] } = $props();

  const MIXED = { value: 'mixed', label: 'Mixed', disabled: true } as const;
  const types = (Object.keys(TYPES) as ColumnType[]).map((value) => ({ value, label: TYPES[value].label }));
  const choices = (['predictor', 'ignored'] as const).map((value) => ({ value, label: ROLES[value] }));
  const common = <Value,>(values: Value[]): Value | 'mixed' => (new Set(values).size === 1 ? values[0] : 'mixed');

  const isPlain = (role: ColumnRole): role is 'predictor' | 'ignored' => role === 'predictor' || role === 'ignored';
  const plain = $derived(columns.filter((_, place) => isPlain(roles[place])));
</script>

<Section title={counted(columns.length, 'column')}>
  {#snippet actions()}<Button variant="ghost" onclick={() => (view.ticked = [])}>Clear</Button>{/snippet}
  <p class="muted">
    {someOf(
      columns.map(({ name }) => name),
      8,
    )}
  </p>
  <Field label="Type" onreset={columns.some(({ name }) => chosenType(name)) ? () => retype(columns) : undefined}>
    {#snippet children(control)}
      <div>
        <Select
          {...control}
          options={[MIXED, ...types]}
          value={common(columns.map(({ type }) => type))}
          onchange={(type) => type !== 'mixed' && retype(columns, type)}
        />
      </div>
    {/snippet}
  </Field>
  <Field
    label="Role"
    help={plain.length < columns.length ? 'The target, weight and group keep their roles.' : undefined}
  >
    {#snippet children(control)}
      <div>
        <Select
          {...control}
          options={[MIXED, ...choices]}
          value={common(roles.filter(isPlain))}
          onchange={(role) => role !== 'mixed' && setRole(plain, role)}
        />
      </div>
    {/snippet}
  </Field>
</Section>

<style>
  div {
    display: grid;
    width: 9rem;
  }

  p {
    overflow-wrap: anywhere;
  }
</style>
