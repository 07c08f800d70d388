<!-- @component Save as, in a browser: to a path on the computer that runs Coppice, or as a download. -->
<script lang="ts">
  import { toFailure } from '$shared/errors';
  import Button from '../components/Button.svelte';
  import Dialog from '../components/Dialog.svelte';
  import { app, attempt, main, tell } from '../store.svelte';
  import { downloadProject, placeDialog, suggestedName } from './saving';

  const id = $props.id();
  let dialog: Dialog;
  let typed = $state('');
  let failure = $state<string>();
  /** The file that is there already, which a second press replaces. */
  let replacing = $state<string>();
  let busy = $state(false);

  placeDialog.open = () =>
    void attempt(async () => {
      typed = app.project?.file ?? (await main.projectPlace(suggestedName())).path;
      failure = replacing = undefined;
      dialog.open();
    });

  async function save(): Promise<void> {
    if (busy) return;
    busy = true;
    try {
      const { path, exists } = await main.projectPlace(typed);
      if (exists && path !== replacing && path !== app.project?.file) return void (typed = replacing = path);
      await main.saveProject(path);
      dialog.close();
      tell(`Saved to ${path}.`);
    } catch (error) {
      failure = toFailure(error).message;
    } finally {
      busy = false;
    }
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'Enter') return;
    // Enter would close the dialog by its first button.
    event.preventDefault();
    if (!event.repeat) void save();
  }
</script>

<Dialog title="Save the project" wide bind:this={dialog}>
  <div>
    <label for={id}>File, on the computer where Coppice runs</label>
    <input
      {id}
      class="input"
      autocomplete="off"
      aria-describedby="{id}-help"
      aria-invalid={failure !== undefined}
      bind:value={typed}
      oninput={() => (failure = replacing = undefined)}
      {onkeydown}
    />
    {#if failure ?? replacing}
      <p id="{id}-help" class="help error" role="alert">{failure ?? 'That file exists already. Replace it?'}</p>
    {:else}
      <p id="{id}-help" class="help">
        Save goes to this file from then on. A download is only a copy, since a browser does not say where it puts one.
      </p>
    {/if}
  </div>
  {#snippet buttons()}
    <Button type="submit">Cancel</Button>
    <Button type="submit" disabled={busy} onclick={downloadProject}>Download a copy</Button>
    <Button variant="primary" onclick={save}>{busy ? 'Saving…' : replacing ? 'Replace' : 'Save'}</Button>
  {/snippet}
</Dialog>

<style>
  div {
    display: grid;
    gap: var(--space-1);
    width: 100%;
  }

  label {
    font-weight: 500;
  }

  p {
    overflow-wrap: anywhere;
  }

  .error {
    color: var(--danger);
  }
</style>
