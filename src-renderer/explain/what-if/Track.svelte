<!-- @component Where one model's prediction was and is, on a scale that all models share. -->
<script lang="ts">
  import { formatPercent } from '$shared/format';
  import { classColour } from '../../styles/palette';
  import type { ModelOutcome, Outcome } from './outcome';

  const { model, outcome, span }: { model: ModelOutcome; outcome: Outcome; span: number[] } = $props();
  const { classes, shown, actual } = $derived(outcome);
  const [own, changed] = $derived([model.own, model.changed].map(({ outputs }) => outputs[shown]));
  const mark = $derived(classes.length > 0 ? model.threshold : typeof actual === 'number' ? actual : undefined);

  const at = (value: number): number =>
    Math.min(100, Math.max(0, (100 * (value - span[0])) / (span[1] - span[0] || 1)));
</script>

{#snippet stretch(kind: string, from: number, to: number)}
  <i class={kind} style:left="{at(Math.min(from, to))}%" style:width="{Math.abs(at(to) - at(from))}%"></i>
{/snippet}

{#if classes.length > 2}
  {#each [model.own, model.changed] as { outputs }, place (place)}
    <div class={['shares', { thin: place === 0 }]}>
      {#each outputs as share, code (code)}
        {#if share >= 0.002}
          <span
            title="{classes[code]}: {formatPercent(share)}"
            style:flex-grow={100 * share}
            style:background={classColour(code)}
          ></span>
        {/if}
      {/each}
    </div>
  {/each}
{:else}
  <div class="track">
    <i class="rail"></i>
    {#if model.interval}{@render stretch('band', model.interval[0], model.interval[1])}{/if}
    {#if mark !== undefined}<i class={['mark', { dashed: classes.length === 0 }]} style:left="{at(mark)}%"></i>{/if}
    {@render stretch('move', own, changed)}
    <i class="ring" style:left="{at(own)}%"></i>
    <i class="dot" style:left="{at(changed)}%"></i>
  </div>
{/if}

<style>
  .track {
    position: relative;
    height: 1.75rem;
  }

  .track,
  .shares {
    print-color-adjust: exact;
  }

  i {
    position: absolute;
    top: 50%;
    translate: 0 -50%;
  }

  .rail {
    width: 100%;
    height: 1px;
    background: var(--border-strong);
  }

  .band {
    height: 0.75rem;
    border-radius: 3px;
    background: color-mix(in srgb, var(--accent) 25%, transparent);
  }

  .move {
    height: 2px;
    background: var(--accent);
  }

  .mark {
    height: 1rem;
    border-left: 1px solid var(--text-muted);
  }

  .dashed {
    height: 100%;
    border-left-style: dashed;
  }

  .ring,
  .dot {
    aspect-ratio: 1;
    border-radius: 50%;
    translate: -50% -50%;
  }

  .ring {
    width: 0.875rem;
    border: 1.5px solid var(--accent);
    background: var(--surface);
  }

  .dot {
    width: 0.5625rem;
    background: var(--accent);
  }

  .shares {
    display: flex;
    gap: 1px;
    height: 0.875rem;
    margin: 2px 0;
    overflow: hidden;
    border-radius: 2px;
  }

  .thin {
    height: 0.3125rem;
  }
</style>
