<!-- @component The choices for a sweep, in one line, with the button that starts it or cancels its jobs. -->
<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import type { Snippet } from 'svelte';
  import type { SweepEntry } from '$shared/sweep/sweep';
  import Button from '../components/Button.svelte';
  import Card from '../components/Card.svelte';
  import { attempt, main } from '../store.svelte';

  interface Props {
    title: string;
    subtitle: string;
    action: string;
    disabled: boolean;
    /** Those that are shown. */
    sweeps: SweepEntry[];
    start: () => Promise<void>;
    children: Snippet;
  }

  const { title, subtitle, action, disabled, sweeps, start, children }: Props = $props();
  const jobs = $derived([...new Set(sweeps.flatMap(({ job }) => job ?? []))]);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void attempt(start);
  }

  const stop = (): Promise<unknown> => attempt(Promise.all(jobs.map((job) => main.endJob(job))));
</script>

<Card {title} {subtitle}>
  <form onsubmit={submit}>
    {@render children()}
    <div>
      {#if jobs.length > 0}<Button onclick={stop}>Stop</Button>{/if}
      <Button type="submit" icon={Play} {disabled}>{action}</Button>
    </div>
  </form>
</Card>

<style>
  form {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: var(--space-2) var(--space-3);
  }

  div {
    display: flex;
    gap: var(--space-2);
    margin-left: auto;
  }
</style>
