<!-- @component The field for monotone constraints: a search for the column to add, and a line for each that was. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { Combobox } from 'bits-ui';
  import {
    constrainedFigure,
    directionsOf,
    hasOrder,
    parseConstraints,
    writeConstraints,
    type Constraint,
  } from '$shared/by-column';
  import { toFailure } from '$shared/errors';
  import { counted } from '$shared/format';
  import type { PerColumnSetting } from '$shared/settings';
  import Button from '../components/Button.svelte';
  import Field from '../components/Field.svelte';
  import Select from '../components/Select.svelte';
  import { matching } from '../data/columns';
  import { app } from '../store.svelte';

  interface Props {
    setting: PerColumnSetting;
    value: string;
    classes: string[];
    onchange: (value: string) => void;
  }

  const { setting, value, classes, onchange }: Props = $props();
  const id = $props.id();
  const MOST_SHOWN = 50;
  const DIRECTIONS = [
    { value: 'up', label: 'Up' },
    { value: 'down', label: 'Down' },
  ] as const;

  let input = $state<HTMLInputElement | null>(null);
  let open = $state(false);
  let search = $state('');

  const { label, initial } = $derived(setting);
  const constraints = $derived(parseConstraints(value) ?? []);
  const predictors = $derived.by(() => {
    const names = new Set(app.plannedStudy?.predictors);
    return app.data?.summary?.columns.filter(({ name }) => names.has(name)) ?? [];
  });
  const matches = $derived.by(() => {
    const taken = new Set(constraints.map(({ column }) => column));
    return matching(predictors, search).filter((column) => hasOrder(column) && !taken.has(column.name));
  });
  const error = $derived.by(() => {
    try {
      if (app.plannedStudy) directionsOf(label, value, predictors, classes.length);
    } catch (refusal) {
      return toFailure(refusal).message;
    }
  });
  const help = $derived(
    !app.plannedStudy
      ? setting.help
      : classes.length > 2
        ? 'These need a target of numbers or of two classes.'
        : `Up: as the column rises and the rest stay the same, ${constrainedFigure(classes)} never falls. Down: it never rises.`,
  );

  const apply = (changed: Constraint[]): void => onchange(writeConstraints(changed) || initial);

  function remove(place: number): void {
    input?.focus();
    apply(constraints.toSpliced(place, 1));
  }

  $effect(() => {
    if (!open) search = '';
  });
</script>

<Field {label} {help} {error} onreset={value === initial ? undefined : () => apply([])}>
  {#snippet children(control)}
    <Combobox.Root
      type="single"
      disabled={!app.plannedStudy || classes.length > 2}
      bind:open
      bind:value={() => '', (column) => apply([...constraints, { column, direction: 'up' }])}
    >
      <Combobox.Input
        {...control}
        bind:ref={input}
        onclick={() => (open = true)}
        oninput={({ currentTarget }) => ([search, open] = [currentTarget.value, true])}
      >
        {#snippet child({ props })}
          <input
            {...props}
            class="input"
            placeholder="Add a column"
            aria-controls="{id}-list"
            autocomplete="off"
            value={search}
          />
        {/snippet}
      </Combobox.Input>
      <Combobox.Content
        id="{id}-list"
        class="popup constraint-options"
        sideOffset={4}
        align="end"
        strategy="fixed"
        aria-label="Columns with an order"
      >
        {#each matches.slice(0, MOST_SHOWN) as { name }, place (name)}
          <Combobox.Item
            id="{id}-{place}"
            onHighlight={() => document.getElementById(`${id}-${place}`)?.scrollIntoView({ block: 'nearest' })}
            class="popup-item"
            value={name}
            label={name}
          >
            <span class="truncate" title={name}>{name}</span>
          </Combobox.Item>
        {:else}
          <p class="help">No other predictor with an order{search ? ' has that in its name' : ' is left'}.</p>
        {/each}
        {#if matches.length > MOST_SHOWN}
          <p class="help">{counted(matches.length - MOST_SHOWN, 'more column')}: type to find one</p>
        {/if}
      </Combobox.Content>
    </Combobox.Root>
  {/snippet}
</Field>

{#if constraints.length > 0}
  <div class="list" role="group" aria-label="Constrained columns">
    {#each constraints as { column, direction }, place (column)}
      <span class="truncate" title={column}>{column}</span>
      <Select
        label="Direction: {column}"
        value={direction}
        options={DIRECTIONS}
        onchange={(direction) => apply(constraints.with(place, { column, direction }))}
      />
      <Button variant="ghost" icon={X} label="Remove constraint: {column}" onclick={() => remove(place)} />
    {/each}
  </div>
{/if}

<style>
  input {
    width: 7.5rem;
  }

  p {
    padding: var(--space-1) var(--space-2);
  }

  :global(.constraint-options) {
    width: 15rem;
    max-height: min(16rem, var(--bits-floating-available-height));
    overflow-y: auto;
  }

  .list {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr) auto auto;
    align-items: center;
    gap: var(--space-1);
    max-height: 14rem;
    padding: 2px;
    overflow-y: auto;
  }
</style>
