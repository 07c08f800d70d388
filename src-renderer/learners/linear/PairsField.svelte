<!-- @component The field for interactions: none, all pairs, or pairs that are picked one column after the other. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { parsePairs } from '$shared/by-class';
  import type { TermsSetting } from '$shared/settings';
  import { pairsOf, writePairs } from '$shared/terms';
  import Button from '../../components/Button.svelte';
  import Field from '../../components/Field.svelte';
  import Select from '../../components/Select.svelte';
  import ChosenList from '../../models/ChosenList.svelte';
  import ColumnPicker from '../../models/ColumnPicker.svelte';
  import { refusalOf } from '../../models/predictors';
  import { app } from '../../store.svelte';

  const { setting, value, onchange }: { setting: TermsSetting; value: string; onchange: (value: string) => void } =
    $props();
  const MODES = [
    { value: 'none', label: 'None' },
    { value: 'chosen', label: 'Chosen pairs' },
    { value: 'all', label: 'All pairs' },
  ];

  let picker = $state<ColumnPicker>();
  /** Pairs can be chosen, though there may be none yet. */
  let choosing = $state(false);
  let first = $state<string | null>(null);

  const { label, help, initial } = $derived(setting);
  const pairs = $derived(parsePairs(value) ?? []);
  const mode = $derived(pairs.length > 0 || choosing ? 'chosen' : value);
  const error = $derived(refusalOf((predictors) => pairsOf(label, value, predictors)));
  const taken = $derived(first === null ? [] : [first, ...pairs.filter((pair) => pair.includes(first!)).flat()]);

  function setMode(wanted: string): void {
    [choosing, first] = [wanted === 'chosen', null];
    onchange(wanted === 'all' ? wanted : initial);
  }

  function choose(column: string): void {
    if (first !== null) onchange(writePairs([...pairs, [first, column]]));
    first = first === null ? column : null;
  }

  function remove(place: number): void {
    picker?.focus();
    choosing = true;
    if (place === pairs.length) first = null;
    else onchange(writePairs(pairs.toSpliced(place, 1)) || initial);
  }
</script>

<Field {label} {help} {error} onreset={value === initial ? undefined : () => setMode(initial)}>
  {#snippet children(control)}
    <Select {...control} value={mode} options={MODES} onchange={setMode} />
  {/snippet}
</Field>

{#if mode === 'chosen'}
  <Field
    label="Add a pair"
    help={first === null ? 'Pick one column, and then the other.' : `Now pick the column to pair with ${first}.`}
  >
    {#snippet children(control)}
      <ColumnPicker
        bind:this={picker}
        {control}
        {taken}
        placeholder={first === null ? 'First column' : 'Second column'}
        disabled={!app.plannedStudy}
        onchoose={choose}
      />
    {/snippet}
  </Field>
  {#if pairs.length > 0 || first !== null}
    <ChosenList label="Chosen pairs">
      {#each first === null ? pairs : [...pairs, [first, '…']] as pair, place (place)}
        {const name = $derived(pair.join(' × '))}
        <span class="truncate" title={name}>{name}</span>
        <Button variant="ghost" icon={X} label="Remove pair: {name}" onclick={() => remove(place)} />
      {/each}
    </ChosenList>
  {/if}
{/if}

<style>
  span {
    grid-column: span 2;
  }
</style>
