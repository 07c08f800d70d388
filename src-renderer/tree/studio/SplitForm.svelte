<!-- @component Sets a threshold, or the levels that go left, and forces that question on the node. -->
<script lang="ts">
  import { counted, formatDate, formatNumber } from '$shared/format';
  import type { ColumnProfile, ForcedQuestion } from '$shared/studio';
  import Button from '../../components/Button.svelte';
  import Select from '../../components/Select.svelte';
  import { forcedLevels, forcedThreshold } from './shapes';

  interface Props {
    profile: ColumnProfile;
    cut: number | number[] | null;
    ready: boolean;
    /** Whether the node is split on this column. */
    current: boolean;
    onforce: (question: ForcedQuestion) => void;
  }

  let { profile, cut = $bindable(), ready, current, onforce }: Props = $props();
  const { column, bars, missing } = $derived(profile);
  const left = $derived(Array.isArray(cut) ? cut : []);
  const threshold = $derived(typeof cut === 'number' ? cut : null);
  const complete = $derived(threshold !== null || (left.length > 0 && left.length < bars.length));

  function toggle(code: number): void {
    cut = left.includes(code) ? left.filter((other) => other !== code) : [...left, code];
  }

  /** The field is left alone while it is typed in, or "0.0" would be rewritten before it could become "0.05". */
  function fill(input: HTMLInputElement): void {
    if (threshold === null) return void (input !== document.activeElement && (input.value = ''));
    if (input === document.activeElement) return;
    input.value =
      column.type === 'date' ? formatDate(threshold).slice(0, 10) : String(Number(threshold.toPrecision(12)));
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    onforce(threshold === null ? forcedLevels(column, left) : forcedThreshold(column, threshold));
  }
</script>

{#if bars.length > 1}
  <form {onsubmit}>
    {#if column.type === 'categorical'}
      <ul class="plain-list" aria-label="Levels that go left">
        {#each bars as { from: code, rows } (code)}
          <li>
            <label>
              <input type="checkbox" checked={left.includes(code)} onchange={() => toggle(code)} />
              <span class="truncate" title={column.levels[code]}>{column.levels[code]}</span>
              <span class="number help">{formatNumber(rows)}</span>
            </label>
          </li>
        {/each}
      </ul>
    {:else}
      <label class="threshold">
        <span class="muted">{column.type === 'date' ? 'Before' : 'Under'}</span>
        {#if column.type === 'ordinal'}
          <Select
            value={bars.find(({ from }) => from >= (threshold ?? Infinity))?.from ?? -1}
            options={bars.slice(1).map(({ from }) => ({ value: from, label: column.levels[from] }))}
            onchange={(code) => (cut = code - 0.5)}
          />
        {:else}
          <input
            class="input"
            type={column.type === 'date' ? 'date' : 'number'}
            step="any"
            oninput={({ currentTarget: { valueAsNumber } }) =>
              (cut = Number.isFinite(valueAsNumber) ? valueAsNumber : null)}
            {@attach fill}
          />
        {/if}
      </label>
    {/if}
    <Button type="submit" disabled={!ready || !complete}>
      {column.type === 'categorical' ? 'Send these left' : 'Split here'}
    </Button>
    {#if column.type !== 'categorical' || missing > 0}
      <p class="help">
        {#if column.type !== 'categorical'}
          {current
            ? 'This is the node’s own column.'
            : profile.best
              ? 'The line starts at this column’s best split.'
              : ''}
        {/if}
        {#if missing > 0}Not drawn: {counted(missing, 'row')} with no value.{/if}
      </p>
    {/if}
  </form>
{:else if bars.length === 1}
  <p class="help">This column has one value in the node, so it cannot split it.</p>
{/if}

<style>
  form {
    display: flex;
    min-height: 0;
    flex-direction: column;
    gap: var(--space-2);
  }

  ul {
    min-height: 2.5rem;
    overflow-y: auto;
  }

  label {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }

  li input {
    margin: 0;
  }

  li .truncate,
  .threshold > :global(:last-child) {
    flex: 1;
  }
</style>
