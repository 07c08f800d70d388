<!-- @component Picks one tree of an ensemble: by its number or, where a step adds one for each class, by step and class. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { formatNumber } from '$shared/format';
  import { clamp } from '$shared/numbers';
  import type { Members } from '$shared/tree-view';
  import Button from '../../components/Button.svelte';
  import Select from '../../components/Select.svelte';

  interface Props {
    members: Members;
    classes: string[];
    place: number;
    onchange: (place: number) => void;
  }

  const { members, classes, place, onchange }: Props = $props();
  const id = $props.id();
  const { perStep } = $derived(members);
  const steps = $derived(members.trees / perStep);
  const step = $derived(Math.floor(place / perStep) + 1);
  const unit = $derived(perStep > 1 ? 'Step' : 'Tree');

  const go = (to: number): void => onchange((clamp(to, 1, steps) - 1) * perStep + (place % perStep));

  function typed({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    go(Number.isNaN(input.valueAsNumber) ? step : Math.round(input.valueAsNumber));
    input.value = String(step);
  }
</script>

<div role="group" aria-label="Member">
  <label for={id}>{unit}</label>
  <input {id} class="input number" type="number" min="1" max={steps} value={step} onchange={typed} />
  <span class="muted">of {formatNumber(steps)}</span>
  <Button icon={ChevronLeft} label="Previous {unit.toLowerCase()}" disabled={step === 1} onclick={() => go(step - 1)} />
  <Button
    icon={ChevronRight}
    label="Next {unit.toLowerCase()}"
    disabled={step === steps}
    onclick={() => go(step + 1)}
  />
  {#if perStep > 1}
    <label for="{id}-class">Class</label>
    <Select
      id="{id}-class"
      value={place % perStep}
      options={classes.slice(0, perStep).map((label, value) => ({ value, label }))}
      onchange={(code) => onchange((step - 1) * perStep + code)}
    />
  {/if}
</div>

<style>
  div {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-2);
    white-space: nowrap;
  }

  div :global(select) {
    max-width: 10rem;
  }

  label {
    font-weight: 500;
  }

  input {
    width: 4.5rem;
  }
</style>
