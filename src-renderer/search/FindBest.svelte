<!-- @component The button that starts a search, and the question of how long it may take. -->
<script lang="ts">
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import { SEARCH_SECONDS } from '$shared/search';
  import Button from '../components/Button.svelte';
  import Dialog from '../components/Dialog.svelte';
  import Segmented from '../components/Segmented.svelte';
  import { app, attempt, main } from '../store.svelte';

  const BUDGETS = [
    [15, '15 s'],
    [SEARCH_SECONDS.usual, '1 min'],
    [300, '5 min'],
    [1200, '20 min'],
    [3600, '1 hour'],
  ] as const;

  let dialog: Dialog;
  let seconds = $state(String(SEARCH_SECONDS.usual));

  async function start(): Promise<void> {
    await attempt(async () => {
      await main.findBest(Number(seconds));
      app.screen = 'compare';
    });
  }
</script>

<Button
  icon={Sparkles}
  disabled={!app.canRun || !app.plannedStudy || Boolean(app.search?.jobId)}
  onclick={() => dialog.open()}
>
  Find the best model
</Button>

<Dialog title="Find the best model" bind:this={dialog}>
  <p class="muted">
    Coppice tries the learners that suit this table, tunes the promising ones and combines them. Models join the table
    as they finish, and you can stop at any time.
  </p>
  <Segmented
    label="Time to spend"
    options={BUDGETS.map(([value, label]) => ({ value: String(value), label }))}
    bind:value={seconds}
  />
  {#snippet buttons()}
    <Button type="submit">Not now</Button>
    <Button type="submit" variant="primary" onclick={start}>Start</Button>
  {/snippet}
</Dialog>
