<!-- @component A slider over the learning rows' range, and a field for any number or date. An empty field is missing. -->
<script lang="ts">
  import { decimalsFor, formatDate } from '$shared/format';
  import { cellText, type Entry } from './entries';

  const DAY = 86_400_000;

  const { entry, value, onset }: { entry: Entry; value: number | null; onset: (value: number | null) => void } =
    $props();
  const { name, summary, range, own } = $derived(entry);
  const [least, greatest] = $derived(range ?? [0, 0]);
  const isDate = $derived(summary.type === 'date');
  const wholeDays = $derived([least, greatest, Number(own)].every((time) => time % DAY === 0));
  const step = $derived(isDate ? (wholeDays ? DAY : 1000) : summary.numbers?.whole ? 1 : 'any');

  function slide(at: number): void {
    const rounded = Number(at.toFixed(decimalsFor(greatest - least, 4)));
    onset(at === least || at === greatest ? at : Math.min(greatest, Math.max(least, rounded)));
  }

  const setTyped = (typed: number | null): void => onset(Number.isFinite(typed) ? typed : null);
</script>

<input
  type="range"
  class={{ missing: value === null }}
  aria-label="Slide {name}"
  aria-valuetext={cellText(summary, value)}
  title="{cellText(summary, least)} to {cellText(summary, greatest)} among the learning rows"
  min={least}
  max={greatest}
  {step}
  disabled={least === greatest}
  value={value ?? least}
  oninput={({ currentTarget }) => slide(currentTarget.valueAsNumber)}
/>
{#if isDate}
  <input
    class="input"
    type={wholeDays ? 'date' : 'datetime-local'}
    step={wholeDays ? 1 : 'any'}
    max={wholeDays ? '9999-12-31' : '9999-12-31T23:59'}
    aria-label={name}
    value={value === null ? '' : wholeDays ? formatDate(value) : new Date(value).toISOString().slice(0, -1)}
    onchange={({ currentTarget }) => setTyped(currentTarget.valueAsNumber)}
  />
{:else}
  <input
    class="input number"
    type="number"
    step="any"
    placeholder="missing"
    aria-label={name}
    bind:value={() => value, setTyped}
  />
{/if}

<style>
  [type='range'] {
    flex: 1;
    min-width: 3rem;
    margin: 0;
  }

  .missing {
    opacity: 0.35;
  }

  .number {
    width: 5.75rem;
    appearance: textfield;
  }

  .number::-webkit-inner-spin-button {
    display: none;
  }
</style>
