<!-- @component A model's predictions against the truth, on the set of rows that is picked. -->
<script lang="ts">
  import type { JudgedSet } from '$shared/diagnosis';
  import { counted, formatNumber } from '$shared/format';
  import type { ModelResult, Study } from '$shared/results';
  import { isSample, ROW_SETS, rowSetsOf, type RowSet } from '../charts/row-sets';
  import Select from '../components/Select.svelte';
  import type { Picked } from '../diagnosis/series';
  import AgainstActual from './AgainstActual.svelte';

  interface Props {
    result: ModelResult;
    study: Study;
    name?: string;
    /** The rows, where the choice is made elsewhere. */
    only?: RowSet;
    /** Lets a cell or point be chosen, except of the learning rows, whose predictions are not kept. */
    onchoose?: (picked: Picked & { set: JudgedSet }) => void;
  }

  const { result, study, name, only, onchoose }: Props = $props();
  const sets = $derived(rowSetsOf(study).filter((offered) => result[offered]));
  let wanted = $state<RowSet>('cv');
  const set = $derived(only ?? (result[wanted] ? wanted : sets.at(-1)!));
  const figures = $derived(result[set]!);
  const { rows, confusion } = $derived(figures);
  const { classes, target, weight } = $derived(study);
  const source = $derived(
    set === 'cv'
      ? `${counted(rows, 'learning row')}, cross-validated`
      : counted(rows, `${isSample(set, result, study) ? 'sampled ' : ''}${set} row`),
  );
  const choose = $derived(
    onchoose && set !== 'learning'
      ? (actual: number, predicted: number): void => {
          const named = (value: number): string => (confusion ? classes[value] : formatNumber(value));
          const title = `actual ${named(actual)}, predicted ${named(predicted)}`;
          onchoose({ set, title, choice: { kind: confusion ? 'cell' : 'point', actual, predicted } });
        }
      : undefined,
  );
</script>

{#snippet controls()}
  {#if !only}<Select
      label="Rows"
      value={set}
      options={sets.map((value) => ({ value, label: ROW_SETS[value].label }))}
      onchange={(value) => (wanted = value)}
    />{/if}
{/snippet}

<AgainstActual {figures} {classes} {target} {weight} {source} {name} {controls} onchoose={choose} />
