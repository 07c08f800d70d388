<!-- @component The choice of a validation scheme, and what that scheme needs to know. -->
<script lang="ts">
  import { DEFAULT_DESIGN, DESIGN_LIMITS } from '$shared/analysis';
  import { INITIAL_SCHEMES, ordersRows, type Scheme } from '$shared/schemes';
  import type { NumberSetting } from '$shared/settings';
  import type { TableSummary } from '$shared/table';
  import Field from '../../components/Field.svelte';
  import Select from '../../components/Select.svelte';
  import SettingField from '../../components/SettingField.svelte';
  import { app } from '../../store.svelte';
  import { changeDesign } from '../columns';
  import ShareField from './ShareField.svelte';

  const SCHEMES = [
    { value: 'folds', label: 'K-fold', help: 'Each row is judged once, by a model that has not seen it.' },
    { value: 'repeated', label: 'Repeated K-fold', help: 'Deals the folds several times. Steadier on a small table.' },
    { value: 'random', label: 'Random splits', help: 'Monte-Carlo: each split holds out a share, drawn afresh.' },
    { value: 'halves', label: 'Half and half', help: 'Each half learns and judges in turn, several times over.' },
    {
      value: 'groups',
      label: 'By group',
      help: 'For several rows per person or site, when new ones are to be predicted.',
    },
    { value: 'time', label: 'By time', help: 'For forecasts: each period is predicted from those before it.' },
  ] as const;

  const FOLDS: NumberSetting = {
    kind: 'number',
    label: 'Folds',
    help: 'More folds give a steadier estimate and take longer.',
    initial: DEFAULT_DESIGN.folds,
    whole: true,
    ...DESIGN_LIMITS.folds,
  };

  const { summary }: { summary: TableSummary } = $props();
  const { scheme, folds, target } = $derived(app.design);
  const candidates = $derived(summary.columns.filter(({ name }) => name !== target));

  function choose(kind: Scheme['kind']): void {
    if (kind !== 'groups' && kind !== 'time') return changeDesign({ scheme: INITIAL_SCHEMES[kind] });
    const date = kind === 'time' ? candidates.find(({ type }) => type === 'date') : undefined;
    changeDesign({ scheme: { kind, column: date?.name ?? '' } });
  }
</script>

<Field label="Scheme" help={SCHEMES.find(({ value }) => value === scheme.kind)?.help}>
  {#snippet children(control)}<Select {...control} value={scheme.kind} options={SCHEMES} onchange={choose} />{/snippet}
</Field>

{#if 'column' in scheme}
  {const { kind, column } = $derived(scheme)}
  <Field
    label={kind === 'time' ? 'Order by' : 'Group by'}
    help={kind === 'time'
      ? 'A date or a number. Rows with the same time stay together.'
      : 'Rows with the same value stay together. It is no predictor.'}
  >
    {#snippet children(control)}
      <Select
        {...control}
        value={column}
        options={[
          { value: '', label: 'Choose…', disabled: true },
          ...candidates
            .filter(({ type }) => kind === 'groups' || ordersRows(type))
            .map(({ name }) => ({ value: name, label: name })),
        ]}
        onchange={(chosen) => changeDesign({ scheme: { kind, column: chosen } })}
      />
    {/snippet}
  </Field>
{/if}

{#if scheme.kind === 'random'}
  <ShareField
    label="Percent held out"
    help="Of the learning rows, in each split."
    initial={INITIAL_SCHEMES.random.share}
    limits={DESIGN_LIMITS.heldOutShare}
    share={scheme.share}
    onchange={(share) => changeDesign({ scheme: { ...scheme, share } })}
  />
{:else if scheme.kind !== 'halves'}
  <SettingField setting={FOLDS} value={folds} onchange={(value) => changeDesign({ folds: Number(value) })} />
{/if}

{#if 'repeats' in scheme}
  <SettingField
    setting={{
      kind: 'number',
      label: scheme.kind === 'random' ? 'Splits' : 'Repeats',
      help: 'More of them even out the luck of the draw, and take longer.',
      initial: INITIAL_SCHEMES[scheme.kind].repeats,
      whole: true,
      ...DESIGN_LIMITS.repeats,
    }}
    value={scheme.repeats}
    onchange={(value) => changeDesign({ scheme: { ...scheme, repeats: Number(value) } })}
  />
{/if}
