<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import { formatPercent } from '$shared/format';
  import Button from '../components/Button.svelte';
  import Progress from '../components/Progress.svelte';
  import { app, attempt, main } from '../store.svelte';

  function timeLeft(seconds: number | null): string {
    if (seconds === null) return '';
    if (seconds < 60) return `${Math.ceil(seconds)} s left`;
    const minutes = Math.round(seconds / 60);
    return minutes < 60 ? `${minutes} min left` : `${Math.floor(minutes / 60)} h ${minutes % 60} min left`;
  }
</script>

{#if app.jobs.length > 0}
  <section aria-label="Jobs">
    <ul class="plain-list">
      {#each app.jobs as { id, title, status, fraction, secondsLeft, error } (id)}
        <li>
          {#if status === 'failed'}
            <CircleAlert aria-hidden="true" />
            <p role="alert"><strong>{title} failed.</strong> {error}</p>
          {:else}
            <strong class="truncate" {title}>{title}</strong>
            <span class="bar"><Progress {fraction} label={title} /></span>
            <span class="share number muted">{formatPercent(fraction, 0)}</span>
            <p class="muted">{status === 'cancelling' ? 'Cancelling…' : timeLeft(secondsLeft)}</p>
          {/if}
          <Button variant="ghost" disabled={status === 'cancelling'} onclick={() => attempt(main.endJob(id))}>
            {status === 'failed' ? 'Dismiss' : 'Cancel'}
          </Button>
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  section {
    grid-area: jobs;
    max-height: 9rem;
    padding: var(--space-1) var(--space-3) var(--space-1) var(--space-4);
    overflow-y: auto;
    border-top: 1px solid var(--border);
  }

  li {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }

  li > :global(svg) {
    color: var(--danger);
  }

  strong {
    font-weight: 500;
  }

  strong.truncate {
    width: 15rem;
  }

  .bar {
    width: min(24rem, 30vw);
  }

  .share {
    width: 2.25rem;
  }

  p {
    flex: 1;
    overflow-wrap: anywhere;
    font-variant-numeric: tabular-nums;
  }
</style>
