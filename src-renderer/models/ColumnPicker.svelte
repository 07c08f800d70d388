<!-- @component A search for a predictor to add to a setting, or to take the place of another. -->
<script lang="ts">
  import { Combobox } from 'bits-ui';
  import { hasOrder } from '$shared/by-column';
  import { counted } from '$shared/format';
  import { matching } from '../data/columns';
  import { exceptShortcuts } from '../frame/shortcuts';
  import { plannedPredictors } from './predictors';

  interface Props {
    /** The attributes that tie it to its label and help. */
    control: Record<string, string>;
    /** Columns that are not offered. */
    taken: string[];
    /** Offers only numbers, dates and ordered levels. */
    ordered?: boolean;
    /** The predictors' names as they are to be listed, if not as in the table. */
    order?: string[];
    /** Shown while the list is closed. */
    chosen?: string;
    placeholder?: string;
    disabled: boolean;
    onchoose: (column: string) => void;
  }

  const {
    control,
    taken,
    ordered = false,
    order,
    chosen = '',
    placeholder = 'Add a column',
    disabled,
    onchoose,
  }: Props = $props();
  const id = $props.id();
  const MOST_SHOWN = 50;

  let input = $state<HTMLInputElement | null>(null);
  let open = $state(false);
  let search = $state('');

  const places = $derived(new Map(order?.map((name, place) => [name, place])));
  const predictors = $derived(
    plannedPredictors().sort((a, b) => (places.get(a.name) ?? 0) - (places.get(b.name) ?? 0)),
  );
  const matches = $derived(
    matching(predictors, search).filter((column) => (!ordered || hasOrder(column)) && !taken.includes(column.name)),
  );

  export const focus = (): void => input?.focus();

  $effect(() => {
    if (!open) search = '';
  });
</script>

<Combobox.Root type="single" {disabled} bind:open bind:value={() => '', onchoose}>
  <Combobox.Input
    {...control}
    bind:ref={input}
    onclick={() => (open = true)}
    onfocus={({ currentTarget }) => currentTarget.select()}
    oninput={({ currentTarget }) => ([search, open] = [currentTarget.value, true])}
  >
    {#snippet child({ props })}
      <input
        {...props}
        onkeydown={exceptShortcuts(props)}
        class="input truncate"
        {placeholder}
        aria-controls="{id}-list"
        autocomplete="off"
        value={open ? search : chosen}
      />
    {/snippet}
  </Combobox.Input>
  <Combobox.Content
    id="{id}-list"
    class="popup column-options"
    sideOffset={4}
    align="end"
    strategy="fixed"
    aria-label={ordered ? 'Columns with an order' : 'Columns'}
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
      <p class="help">
        No other predictor{ordered ? ' with an order' : ''}{search ? ' has that in its name' : ' is left'}.
      </p>
    {/each}
    {#if matches.length > MOST_SHOWN}
      <p class="help">{counted(matches.length - MOST_SHOWN, 'more column')}: type to find one</p>
    {/if}
  </Combobox.Content>
</Combobox.Root>

<style>
  input {
    width: 7.5rem;
  }

  p {
    padding: var(--space-1) var(--space-2);
  }

  :global(.column-options) {
    width: 15rem;
    max-height: min(16rem, var(--bits-floating-available-height));
    overflow-y: auto;
  }
</style>
