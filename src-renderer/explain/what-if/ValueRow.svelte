<!-- @component One column of the row: its control, what it was, and whether the learning rows have its like. -->
<script lang="ts">
  import CircleSlash from '@lucide/svelte/icons/circle-slash';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import { someOf } from '$shared/format';
  import type { Cell, Departure } from '$shared/what-if';
  import Button from '../../components/Button.svelte';
  import Select from '../../components/Select.svelte';
  import { cellText, departureText, type Entry } from './entries';
  import NumberControl from './NumberControl.svelte';

  interface Props {
    entry: Entry;
    value: Cell;
    departure: Departure | undefined;
    onset: (value: Cell) => void;
  }

  const { entry, value, departure, onset }: Props = $props();
  const { name, summary, own, follows, detached } = $derived(entry);
  const changed = $derived(value !== own);
  /** A column with very many levels lists only its commonest. */
  const levels = $derived([...new Set<Cell>([...(summary.levels ?? []).map((level) => level.name), own, null])]);
  let item: HTMLElement;

  /** The button is about to be disabled, and the keyboard's place would go with it. */
  function setByButton(to: Cell): void {
    item.querySelector<HTMLElement>('.input')?.focus();
    onset(to);
  }
</script>

<li class={{ changed }} bind:this={item}>
  <span class="name truncate" title={name}>{name}</span>
  <div class="control">
    {#if follows}
      <output class="truncate" aria-label={name}>{cellText(summary, value)}</output>
    {:else if summary.type === 'numeric' || summary.type === 'date'}
      <NumberControl {entry} value={typeof value === 'number' ? value : null} {onset} />
    {:else}
      <Select
        label={name}
        value={levels.indexOf(value)}
        options={levels.map((level, place) => ({ value: place, label: String(level ?? '(missing)') }))}
        onchange={(place) => onset(levels[place])}
      />
    {/if}
  </div>
  {#if !follows}
    <div class="buttons">
      <Button
        variant="ghost"
        icon={CircleSlash}
        label="Make {name} missing"
        disabled={value === null}
        onclick={() => setByButton(null)}
      />
      <Button
        variant="ghost"
        icon={RotateCcw}
        label="Reset {name}"
        disabled={!changed}
        onclick={() => setByButton(own)}
      />
    </div>
  {/if}
  <p class="help truncate">
    {#if changed}Was {cellText(summary, own)}.{/if}
    {#if departure}
      <span class="departure">{departureText(departure, entry)}.</span>
    {:else if follows}
      Follows {someOf(follows, 3) || 'no column'} by formula.
    {:else if detached}
      Does not follow its formula: a later step changed what that read.
    {/if}
  </p>
</li>

<style>
  li {
    display: grid;
    grid-template-columns: minmax(4rem, 28%) minmax(0, 1fr) calc(2 * var(--control-height));
    grid-template-rows: var(--control-height) 1.125rem;
    align-items: center;
    gap: 0 var(--space-2);
    padding: var(--space-1) var(--space-2) 0 var(--space-4);
  }

  .changed {
    background: var(--accent-soft);
  }

  .name {
    font-weight: 500;
  }

  .control,
  .buttons {
    display: flex;
    align-items: center;
  }

  .control {
    gap: var(--space-2);
  }

  .control > :global(span) {
    flex: 1;
  }

  p {
    grid-column: 1 / -1;
    color: var(--text-muted);
  }

  .departure {
    color: var(--warning);
    font-weight: 500;
  }
</style>
