<!-- @component What a sweep's picture says, and what it lacks. -->
<script lang="ts">
  import type { Study } from '$shared/results';
  import { readSweep } from '$shared/sweep/reading';
  import { skippedLines, type Sweep } from '$shared/sweep/sweep';
  import { unfinishedNote } from './figures';

  const { sweep, study, name }: { sweep: Sweep; study: Study; name?: string } = $props();
  const remarks = $derived([unfinishedNote(sweep), sweep.note, ...skippedLines(sweep)].filter(Boolean));
</script>

<div>
  <p>
    {#if name}<strong>{name}.</strong>{/if}
    {readSweep(sweep, study)}
  </p>
  {#each remarks as remark, place (place)}<p class="help">{remark}</p>{/each}
</div>

<style>
  div {
    display: grid;
    gap: var(--space-2);
    margin-bottom: var(--space-3);
    overflow-wrap: anywhere;
  }
</style>
