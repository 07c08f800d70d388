<!-- @component Whether a section is in the report, and the note that heads it. -->
<script lang="ts">
  import MessageSquarePlus from '@lucide/svelte/icons/message-square-plus';
  import MessageSquareText from '@lucide/svelte/icons/message-square-text';
  import { tick } from 'svelte';
  import { MOST_NOTE, type SectionId } from '$shared/report-sections';
  import Button from '../../components/Button.svelte';
  import { HEADINGS } from '../../report/headings';
  import type { Preview } from './preview.svelte';

  /** Why a section may have nothing to show. */
  const NEEDS: Partial<Record<SectionId, string>> = {
    importance: 'No model measures it',
    trees: 'Needs a single tree',
    complexity: 'Sweep a setting first',
    views: 'Add views from Explain',
  };

  const { id, preview }: { id: SectionId; preview: Preview } = $props();
  const { title } = $derived(HEADINGS[id]);
  const { leftOut, sectionNotes } = $derived(preview.choices);
  const empty = $derived(preview.offered !== undefined && !preview.offered[id]);
  const included = $derived(!empty && !leftOut.includes(id));
  const note = $derived(sectionNotes[id] ?? '');
  let writing = $state(false);
  let field = $state<HTMLTextAreaElement>();

  async function reveal(): Promise<void> {
    await tick();
    document.getElementById(id)?.scrollIntoView();
  }

  function include(wanted: boolean): void {
    void preview.choose({ leftOut: wanted ? leftOut.filter((other) => other !== id) : [...leftOut, id] });
    void reveal();
  }

  async function toggleNote(): Promise<void> {
    writing = !writing;
    if (writing) await reveal();
    field?.focus();
  }
</script>

<li>
  <label class={{ muted: empty }}>
    <input
      type="checkbox"
      checked={included}
      disabled={empty}
      onchange={({ currentTarget }) => include(currentTarget.checked)}
    />
    {title}
  </label>
  {#if empty}
    <span class="help">{NEEDS[id] ?? 'Nothing to show'}</span>
  {:else if included}
    {#if note}<span class="badge accent">Note</span>{/if}
    <Button
      variant="ghost"
      icon={note ? MessageSquareText : MessageSquarePlus}
      label="{note ? 'Edit the' : 'Add a'} note: {title}"
      aria-expanded={writing}
      onclick={toggleNote}
    />
    {#if writing}
      <textarea
        class="input"
        aria-label="Note: {title}"
        maxlength={MOST_NOTE}
        value={note}
        oninput={({ currentTarget }) =>
          preview.choose({ sectionNotes: { ...sectionNotes, [id]: currentTarget.value } })}
        bind:this={field}></textarea>
    {/if}
  {/if}
</li>

<style>
  li {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 var(--space-1);
  }

  label {
    display: flex;
    flex: 1;
    align-items: center;
    gap: var(--space-2);
    min-height: var(--control-height);
  }

  input {
    margin: 0;
  }

  textarea {
    width: 100%;
    margin-bottom: var(--space-1);
  }
</style>
