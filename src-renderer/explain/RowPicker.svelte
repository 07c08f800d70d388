<!-- @component Sets `chosenRow`: by its number, at random, or as one that a model predicted worst. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Dices from '@lucide/svelte/icons/dices';
  import { formatNumber } from '$shared/format';
  import Button from '../components/Button.svelte';
  import { app, attempt, main } from '../store.svelte';
  import { chosenRow } from './row.svelte';

  const { modelId }: { modelId: string } = $props();
  const id = $props.id();

  const rows = $derived(app.data?.summary?.rows ?? 1);
  let typed = $derived(String(chosenRow.row + 1));
  let refused = $state(false);
  let worst = $state.raw<{ modelId: string; rows: number[] } | null>(null);
  const rank = $derived(worst?.modelId === modelId ? worst.rows.indexOf(chosenRow.row) : -1);

  function choose(row: number): void {
    chosenRow.choose(row);
    typed = String(row + 1);
    refused = false;
  }

  function chooseTyped(): void {
    const number = Number(typed.replaceAll(',', ''));
    if (Number.isInteger(number) && number >= 1 && number <= rows) choose(number - 1);
    else refused = true;
  }

  async function chooseWorst(): Promise<void> {
    const [asked, next] = [modelId, rank + 1];
    const found = await attempt(main.worstRows(asked));
    if (!found) return;
    worst = { modelId: asked, rows: found };
    choose(found[next % found.length]);
  }
</script>

<div role="group" aria-label="Choose a row">
  <label for={id}>Row</label>
  <input
    {id}
    class="input number"
    inputmode="numeric"
    aria-label="Row number"
    aria-invalid={refused}
    bind:value={typed}
    onchange={chooseTyped}
  />
  <span class="muted">of {formatNumber(rows)}</span>
  <span class="steps">
    <Button
      variant="ghost"
      icon={ChevronLeft}
      label="Previous row"
      disabled={chosenRow.row === 0}
      onclick={() => choose(chosenRow.row - 1)}
    />
    <Button
      variant="ghost"
      icon={ChevronRight}
      label="Next row"
      disabled={chosenRow.row >= rows - 1}
      onclick={() => choose(chosenRow.row + 1)}
    />
  </span>
  <Button icon={Dices} onclick={() => choose(Math.floor(Math.random() * rows))}>Random row</Button>
  <Button title="By this model’s predictions of rows that were held out from it" onclick={chooseWorst}>
    {rank < 0 ? 'Worst predicted' : 'Next worst'}
  </Button>
  {#if refused}
    <span class="refusal" role="alert">Type a row number from 1 to {formatNumber(rows)}.</span>
  {:else if rank >= 0}
    <span class="help" role="status">No. {rank + 1} among the worst when held out</span>
  {/if}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2);
  }

  label {
    font-weight: 500;
  }

  input {
    width: 5.5rem;
  }

  .steps {
    display: flex;
  }

  .refusal {
    color: var(--danger);
  }
</style>
