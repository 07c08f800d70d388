<!-- @component Sets `delivery.model`, as a row of a form. It shows nothing while no model has a result. -->
<script lang="ts">
  import { thresholdInWords, thresholdSource } from '$shared/decisions';
  import Field from '../components/Field.svelte';
  import Select from '../components/Select.svelte';
  import { app } from '../store.svelte';
  import { delivery } from './delivery.svelte';

  const { disabled = false }: { disabled?: boolean } = $props();

  const { models, model } = $derived(delivery);
  const options = $derived(
    models.map(({ id, name, stale, result }, place) => ({
      value: id,
      label: stale ? `${name} (out of date)` : place === 0 && result.cv ? `${name} (best)` : name,
    })),
  );
  /** Said only where it is not the likeliest class. */
  const rule = $derived.by(() => {
    const { decision } = model?.result ?? {};
    if (!app.study || !decision || (!decision.costs && decision.asked === undefined)) return '';
    return decision.threshold === undefined
      ? ' It predicts the class of least expected cost.'
      : ` It predicts ${thresholdInWords(decision.threshold, app.study)}, ${thresholdSource(decision)}.`;
  });
</script>

{#if model}
  <Field
    label="Model"
    help={model.stale
      ? 'As it was last run. The data or settings have changed since.'
      : `The same fit that was tested.${rule}`}
  >
    {#snippet children(control)}
      <Select {...control} {options} {disabled} value={model.id} onchange={(id) => delivery.pick(id)} />
    {/snippet}
  </Field>
{/if}
