<script lang="ts">
  import type { Study } from '$shared/results';
  import { verdict, type Contender } from '$shared/verdict';
  import { evidence } from './standing';

  /** `pending` says that more results are on their way. */
  const { models, study, pending = false }: { models: Contender[]; study: Study; pending?: boolean } = $props();
</script>

<div>
  <p class="verdict" role="status">
    {verdict(models, study)}
    {#if pending}<span class="badge">Still running</span>{/if}
  </p>
  <p class="muted">{evidence(models, study)}</p>
</div>

<style>
  div {
    overflow-wrap: anywhere;
  }

  .verdict {
    margin-bottom: 2px;
    font-size: var(--text-xl);
    font-weight: 600;
    letter-spacing: -0.01em;
    line-height: 1.3;
  }

  .badge {
    letter-spacing: 0;
    vertical-align: middle;
  }
</style>
