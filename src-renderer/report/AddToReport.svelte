<!-- @component Puts a view, as it now stands, in the report. One that shows single rows asks first. -->
<script lang="ts">
  import FileCheck from '@lucide/svelte/icons/file-check';
  import FilePlus from '@lucide/svelte/icons/file-plus';
  import { packView } from '$shared/added-views';
  import Button from '../components/Button.svelte';
  import Dialog from '../components/Dialog.svelte';
  import { app, attempt, main } from '../store.svelte';
  import type { VIEWS } from './views';

  interface Props {
    view: keyof typeof VIEWS;
    /** Its heading in the report, which should name the model. */
    title: string;
    /** The view leaves the report when the result of one of these goes stale. */
    modelIds: string[];
    /** Plain data for the view's component; null until there is some. */
    data: unknown;
    holdsRows?: boolean;
  }

  const { view, title, modelIds, data, holdsRows = false }: Props = $props();
  let question = $state<Dialog>();
  let last = $state.raw<{ id: string; title: string; data: unknown }>();

  const added = $derived(
    last?.title === title && last.data === data ? app.added.find(({ id }) => id === last?.id) : undefined,
  );

  async function add(): Promise<void> {
    const shown = { title, data };
    const id = await attempt(() =>
      main.addView({ view, title, modelIds: [...modelIds], data: packView(data), holdsRows }),
    );
    if (id) last = { id, ...shown };
  }

  function toggle(): void {
    if (added) void attempt(main.removeView(added.id));
    else if (holdsRows) question?.open();
    else void add();
  }
</script>

<Button
  icon={added ? FileCheck : FilePlus}
  label="{added ? 'In the report. Remove' : 'Add to report'}: {title}"
  disabled={!data}
  onclick={toggle}
>
  {added ? 'In the report' : 'Add to report'}
</Button>
{#if holdsRows}
  <Dialog title="Put values of single rows in the report?" bind:this={question}>
    <p class="muted">
      A report otherwise holds only summaries. Anyone who is given it will be able to read the values in this view.
    </p>
    {#snippet buttons()}
      <Button type="submit">Cancel</Button>
      <Button type="submit" variant="primary" onclick={add}>Add with the values</Button>
    {/snippet}
  </Dialog>
{/if}
