<script lang="ts">
  import { counted } from '$shared/format';
  import type { DataState } from '$shared/protocol';
  import type { AutoNumberSetting } from '$shared/settings';
  import type { Dialect, ImportOptions } from '$shared/table';
  import Button from '../../components/Button.svelte';
  import Field from '../../components/Field.svelte';
  import Section from '../../components/Section.svelte';
  import Select from '../../components/Select.svelte';
  import SettingField from '../../components/SettingField.svelte';
  import { attempt, main } from '../../store.svelte';
  import { view } from '../view.svelte';
  import { IMPORT_CHOICES, type ImportChoice } from './choices';

  const SKIP_LINES: AutoNumberSetting = {
    kind: 'number',
    label: 'Lines to skip',
    help: 'Lines above the table, such as a title.',
    initial: 'auto',
    min: 0,
    max: 100_000,
    whole: true,
  };

  const { data }: { data: DataState } = $props();
  const { options } = $derived(data);
  const inUse: Partial<Dialect> & Pick<ImportOptions, 'dateOrder'> = $derived(
    data.summary?.dialect ?? data.preview?.dialect ?? {},
  );

  /** An undefined value leaves the option to be worked out again. */
  function change(key: keyof ImportOptions, value: unknown): void {
    // The result stays in view, to be checked.
    view.tab = 'import';
    const entries = Object.entries({ ...options, [key]: value }).filter((entry) => entry[1] !== undefined);
    void attempt(main.setImportOptions(Object.fromEntries(entries)));
  }

  function automatic({ key, values }: ImportChoice): string {
    const found = options[key] === undefined ? inUse[key] : undefined;
    return found === undefined ? 'Auto' : `Auto: ${values.find(([value]) => value === found)?.[1] ?? found}`;
  }
</script>

<Section title="Import options">
  {#each IMPORT_CHOICES as choice (choice.key)}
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
  <SettingField
    setting={SKIP_LINES}
    value={options.skipLines ?? 'auto'}
    onchange={(value) => change('skipLines', value === 'auto' ? undefined : value)}
  />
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
