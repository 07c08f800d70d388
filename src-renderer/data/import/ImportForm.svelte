<script lang="ts">
  import { counted } from '$shared/format';
  import type { DataState } from '$shared/protocol';
  import type { AutoNumberSetting } from '$shared/settings';
  import type { ImportOptions } from '$shared/table';
  import Button from '../../components/Button.svelte';
  import Field from '../../components/Field.svelte';
  import Section from '../../components/Section.svelte';
  import Select from '../../components/Select.svelte';
  import SettingField from '../../components/SettingField.svelte';
  import { choicesFor, originOf, readOpenTable, withOption, type ImportChoice } from './choices';

  const SKIP_LINES: AutoNumberSetting = {
    kind: 'number',
    label: 'Lines to skip',
    help: 'Lines above the table, such as a title.',
    initial: 'auto',
    min: 0,
    max: 100_000,
    whole: true,
  };

  interface Props {
    data: DataState;
    /** For a file other than the open table. */
    onchange?: (options: ImportOptions) => void;
  }

  const { data, onchange = readOpenTable }: Props = $props();
  const { options } = $derived(data);
  const { format, workbook } = $derived(originOf(data));
  const choices = $derived(choicesFor(data));
  const inUse: ImportOptions = $derived(workbook ?? (data.summary ?? data.preview)?.dialect ?? {});

  const change = (key: keyof ImportOptions, value: unknown): void => onchange(withOption(options, key, value));

  function automatic({ key, values }: ImportChoice): string {
    const found = options[key] === undefined ? inUse[key] : undefined;
    return found === undefined ? 'Auto' : `Auto: ${values.find(([value]) => value === found)?.[1] ?? found}`;
  }
</script>

<Section title="Import options">
  {#each choices as choice (choice.key)}
    {const { key, label, help, values } = $derived(choice)}
    <Field {label} {help} onreset={options[key] === undefined ? undefined : () => change(key, undefined)}>
      {#snippet children(control)}
        <div class={['choice', { automatic: options[key] === undefined }]}>
          <Select
            {...control}
            value={values.findIndex(([value]) => value === options[key])}
            options={[{ value: -1, label: automatic(choice) }, ...values.map(([, label], value) => ({ value, label }))]}
            onchange={(place) => change(key, values[place]?.[0])}
          />
        </div>
      {/snippet}
    </Field>
  {/each}
  {#if format === 'text' || format === 'xlsx'}
    <SettingField
      setting={SKIP_LINES}
      value={options.skipLines ?? 'auto'}
      onchange={(value) => change('skipLines', value === 'auto' ? undefined : value)}
    />
  {:else}
    <p class="help">The file states its own columns and their types.</p>
  {/if}
</Section>

{#if options.columns?.length}
  <Section title="Column types">
    <p class="muted">You have set the type of {counted(options.columns.length, 'column')}.</p>
    <Button onclick={() => change('columns', undefined)}>Reset all types</Button>
  </Section>
{/if}

<style>
  .choice {
    display: grid;
    width: 8.5rem;
  }

  .automatic {
    width: 9.75rem;
  }
</style>
