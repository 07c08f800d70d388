<script lang="ts">
  import { formatNumber } from '$shared/format';
  import { classColour } from '../styles/palette';
  import { colourOfNumber, type Scene } from './scene';

  const { scene }: { scene: Scene } = $props();
  const { study, range, tree } = $derived(scene);
  const STEPS = 12;
  const MOST_CLASSES = 30;

  const present = $derived((tree.nodes[0].mix ?? []).map(([code]) => code));
  const listed = $derived(present.slice(0, MOST_CLASSES).sort((a, b) => a - b));
  const ramp = $derived(
    Array.from({ length: STEPS }, (_, step) =>
      colourOfNumber(scene, range[0] + ((range[1] - range[0]) * (step + 0.5)) / STEPS),
    ),
  );
</script>

<ul class="plain-list" aria-label="Legend">
  <li><span class="name truncate target" title={study.target}>{study.target}</span></li>
  {#each listed as code (code)}
    <li>
      <span class="swatch" style:background={classColour(code)}></span>
      <span class="name truncate" title={study.classes[code]}>{study.classes[code]}</span>
    </li>
  {:else}
    <li>
      <span>{formatNumber(range[0])}</span>
      <span class="ramp">
        {#each ramp as colour, step (step)}<span class="swatch" style:background={colour}></span>{/each}
      </span>
      <span>{formatNumber(range[1])}</span>
    </li>
    <li class="note"><span>Bars: mean ± standard deviation</span></li>
  {/each}
  {#if present.length > listed.length}<li><span>and {present.length - listed.length} rarer</span></li>{/if}
  <li class="note"><span>n and branch width: learning rows</span></li>
</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0.125rem var(--space-3);
    color: var(--text-muted);
    font-size: var(--text-sm);
    print-color-adjust: exact;
  }

  li {
    display: flex;
    align-items: center;
    gap: 0.3125rem;
  }

  .name {
    max-width: 10rem;
  }

  li:has(+ .note) {
    margin-right: var(--space-2);
  }

  .note {
    color: var(--text-faint);
  }

  .target {
    color: var(--text);
    font-weight: 500;
  }

  .ramp {
    display: flex;
  }

  .ramp .swatch {
    width: 0.375rem;
    border-radius: 0;
  }
</style>
