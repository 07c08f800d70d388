<!-- @component The Export tab's panel: the model, and the form that it is to take. -->
<script lang="ts">
  import { EXPORT_FORMATS, SQL_DIALECTS, type ExportFormat } from '$shared/export';
  import Field from '../../components/Field.svelte';
  import Section from '../../components/Section.svelte';
  import Select from '../../components/Select.svelte';
  import { delivery } from '../delivery.svelte';
  import ModelPicker from '../ModelPicker.svelte';
  import { options } from './options.svelte';

  const HELP: Record<ExportFormat, string> = {
    sql: 'One query that scores a table inside its database.',
    onnx: 'For programs in Python, C#, Java and other languages.',
    pmml: 'For scoring engines and other data-mining tools.',
  };

  function choices<Value extends string>(labels: Record<Value, string>): { value: Value; label: string }[] {
    return (Object.keys(labels) as Value[]).map((value) => ({ value, label: labels[value] }));
  }
</script>

{#if delivery.model}
  <Section title="Export">
    <ModelPicker />
    <Field label="Format" help={HELP[options.format]}>
      {#snippet children(control)}
        <Select {...control} options={choices(EXPORT_FORMATS)} bind:value={options.format} />
      {/snippet}
    </Field>
    {#if options.format === 'sql'}
      <Field label="Database">
        {#snippet children(control)}
          <Select {...control} options={choices(SQL_DIALECTS)} bind:value={options.dialect} />
        {/snippet}
      </Field>
      <Field label="Table" help="The table or view to score, such as customers or sales.customers.">
        {#snippet children(control)}
          <input {...control} class="input" spellcheck="false" bind:value={options.table} />
        {/snippet}
      </Field>
    {/if}
  </Section>
{/if}

<Section title="What can be exported">
  <p class="help">
    Trees, forests, boosting, AdaBoost and linear models, and bags or combinations of them. The steps that prepare their
    columns go too, as do any threshold and costs.
  </p>
  <p class="help">
    Nearest neighbours, loess and radial support vector machines need their learning rows, so they score only in
    Coppice.
  </p>
</Section>
