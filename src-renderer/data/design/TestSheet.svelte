<script lang="ts">
  import type { TestSplit } from '$shared/analysis';
  import Field from '../../components/Field.svelte';
  import Select from '../../components/Select.svelte';
  import { main, showError } from '../../store.svelte';
  import { changeDesign } from '../columns';

  const { test }: { test: Extract<TestSplit, { kind: 'file' }> } = $props();
  let sheets = $state.raw<string[]>([]);
  main.testSheets().then((names) => (sheets = names), showError);

  const choose = (sheet: string): void =>
    changeDesign({ test: { kind: 'file', path: test.path, ...(sheet && { sheet }) } });
</script>

{#if sheets.length > 1}
  <Field label="Test sheet" help="Auto takes the first that has this table's columns.">
    {#snippet children(attributes)}
      <Select
        {...attributes}
        value={test.sheet ?? ''}
        options={['', ...sheets].map((value) => ({ value, label: value || 'Auto' }))}
        onchange={choose}
      />
    {/snippet}
  </Field>
{/if}
