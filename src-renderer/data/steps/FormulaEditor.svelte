<!-- @component A formula, tried on the top of the table as it is typed. -->
<script lang="ts">
  import { toFailure } from '$shared/errors';
  import type { FilterStep, FormulaStep, FormulaTrial } from '$shared/shaping';
  import { main } from '../../store.svelte';
  import { editing } from './editing.svelte';
  import Trial from './Trial.svelte';

  const PAUSE_MILLISECONDS = 200;

  interface Props {
    step: FormulaStep | FilterStep;
    place: number;
    /** Whether the latest trial passed. */
    valid: boolean;
  }

  let { step = $bindable(), place, valid = $bindable() }: Props = $props();
  const id = $props.id();
  let tried = $state.raw<{ step: FormulaStep | FilterStep; trial: FormulaTrial } | null>(null);

  function show(latest: typeof tried): void {
    tried = latest;
    valid = Boolean(latest && !('error' in latest.trial));
  }

  $effect(() => {
    const asked = { ...step, ...(step.kind === 'formula' && { name: step.name.trim() || 'New column' }) };
    if (asked.formula.trim() === '') return show(null);
    let current = true;
    const timer = setTimeout(async () => {
      const trial = await main
        .tryFormula(asked, place)
        .catch((error) => ({ error: toFailure(error).message, start: 0, end: 0 }));
      if (current) show({ step: asked, trial });
    }, PAUSE_MILLISECONDS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  });

  function submitOnEnter(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }
</script>

{#if step.kind === 'formula'}
  <label>Name <input class="input" required bind:value={step.name} {@attach (box) => box.focus()} /></label>
{/if}
<label>
  {step.kind === 'formula' ? 'Formula' : 'Keep the rows in which'}
  <textarea
    class="input"
    rows="2"
    spellcheck="false"
    placeholder={step.kind === 'formula' ? 'Such as [Amount] / [Price]' : 'Such as [Age] >= 18 and [Home] != "other"'}
    aria-invalid={tried !== null && !valid}
    aria-describedby={id}
    bind:value={step.formula}
    bind:this={editing.box}
    onkeydown={submitOnEnter}
    {@attach (box) => void (box.form?.querySelector('input') ?? box.focus())}></textarea>
</label>
<div {id}>
  {#if tried}<Trial {...tried} />{:else}<p class="help">Type, or click the columns and functions on the right.</p>{/if}
</div>

<style>
  label {
    display: grid;
    gap: var(--space-1);
    font-weight: 500;
  }

  input {
    max-width: 18rem;
    font-weight: 400;
  }

  textarea {
    height: auto;
    padding: var(--space-2);
    color: inherit;
    font:
      var(--text-md) / 1.5 ui-monospace,
      monospace;
    resize: vertical;
  }
</style>
