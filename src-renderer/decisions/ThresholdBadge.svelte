<!-- @component Marks figures that were made with a threshold of the model's own. -->
<script lang="ts">
  import { describeDecision, positiveOf, seenFrom, type Decision } from '$shared/decisions';
  import { formatNumber } from '$shared/format';
  import type { Study } from '$shared/results';

  const { decision = {}, study }: { decision: Decision | undefined; study: Study } = $props();
  const { asked, threshold } = $derived(decision);
</script>

{#if asked !== undefined && threshold !== undefined}
  <span class="badge" title={describeDecision(decision, study)}>
    At {formatNumber(seenFrom(positiveOf(study), threshold), 3)}
  </span>
{/if}
