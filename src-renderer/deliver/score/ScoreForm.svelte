<!-- @component The Score tab's panel: the model, the file and what is written. -->
<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import X from '@lucide/svelte/icons/x';
  import { formatPercent } from '$shared/format';
  import { LEARNERS } from '$shared/learners';
  import Button from '../../components/Button.svelte';
  import Field from '../../components/Field.svelte';
  import Section from '../../components/Section.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import Select from '../../components/Select.svelte';
  import ImportForm from '../../data/import/ImportForm.svelte';
  import { delivery } from '../delivery.svelte';
  import ModelPicker from '../ModelPicker.svelte';
  import { nameOf, scorer } from './scorer.svelte';

  const REASONS = [0, 1, 2, 3, 5, 10].map((value) => ({ value, label: value ? `Top ${value}` : 'None' }));
  const REASONS_HELP = {
    exact: 'The columns that count most in each row.',
    estimated: 'The columns that count most in each row. For this model they are estimated, which is slow.',
  };
  const FORMATS = [
    { value: 'csv', label: 'CSV' },
    { value: 'xlsx', label: 'Excel' },
  ] as const;

  const { modelPath, file, running, outputs } = $derived(scorer);
  const outline = $derived(scorer.match?.outline);
</script>

{#snippet tick(key: 'probabilities' | 'intervals', label: string, help: string)}
  <Field {label} {help}>
    {#snippet children(control)}
      <input {...control} type="checkbox" disabled={running} bind:checked={scorer.outputs[key]} />
    {/snippet}
  </Field>
{/snippet}

<Section title="Score with">
  {#if modelPath !== null}
    <div class="row">
      <b class="truncate" title={nameOf(modelPath)}>{nameOf(modelPath)}</b>
      <Button
        variant="ghost"
        icon={X}
        label="Close the model file"
        disabled={running}
        onclick={() => (scorer.modelPath = null)}
      />
    </div>
    {#if outline}<p class="help">{LEARNERS[outline.kind].label}, predicting {outline.target}.</p>{/if}
  {:else}
    <ModelPicker disabled={running} />
  {/if}
  <div class="buttons">
    <Button disabled={running} onclick={scorer.chooseModel}>Open model…</Button>
    {#if modelPath === null && delivery.model}
      <Button onclick={scorer.saveModel}>Save model…</Button>
    {/if}
  </div>
</Section>

{#if file}
  <Section title="File">
    <div class="row">
      <b class="truncate" title={file.fileName}>{file.fileName}</b>
      <Button disabled={running} aria-label="Change the file" onclick={scorer.chooseFile}>Change…</Button>
    </div>
  </Section>
{/if}

{#if scorer.question}
  <Section title="Output">
    {#if outline?.task === 'classification'}
      {@render tick('probabilities', 'Probabilities', 'A column for each class.')}
    {:else if outline?.intervalLevel}
      {const level = $derived(scorer.level ?? outline.intervalLevel)}
      {@render tick('intervals', 'Intervals', `Ends that hold ${formatPercent(level, 0)} of actual values.`)}
      {#if outputs.intervals && scorer.levels.length > 1}
        <div class="row">
          <b>Level</b>
          <Segmented
            label="Level"
            options={scorer.levels.map((value) => ({ value, label: formatPercent(value, 0), disabled: running }))}
            value={level}
            onchange={(chosen) => (scorer.wantedLevel = chosen)}
          />
        </div>
      {/if}
    {/if}
    {#if outline?.reasons}
      <Field label="Reasons" help={REASONS_HELP[outline.reasons]}>
        {#snippet children(control)}
          <Select
            {...control}
            options={REASONS}
            disabled={running}
            value={outputs.reasons}
            onchange={(count) => (scorer.outputs.reasons = count)}
          />
        {/snippet}
      </Field>
    {/if}
    <div class="row">
      <b>Format</b>
      <Segmented label="Format" options={FORMATS} bind:value={scorer.format} />
    </div>
    <Button variant="primary" icon={Play} disabled={!scorer.canScore} onclick={scorer.score}>Score and save…</Button>
  </Section>
  {#if file && !running}<ImportForm data={file} onchange={scorer.setOptions} />{/if}
{/if}

<style>
  .row {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2);
  }

  .buttons {
    display: grid;
    grid-auto-columns: 1fr;
    grid-auto-flow: column;
    gap: var(--space-2);
  }

  b {
    font-weight: 500;
  }

  input {
    justify-self: end;
  }
</style>
