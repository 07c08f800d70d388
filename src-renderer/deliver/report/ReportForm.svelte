<script lang="ts">
  import { MOST_NOTE, MOST_TITLE, SECTION_IDS } from '$shared/report-sections';
  import Section from '../../components/Section.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import AddedList from '../../report/AddedList.svelte';
  import { usualTitle } from '../../report/contents';
  import { app } from '../../store.svelte';
  import type { Preview } from './preview.svelte';
  import SectionChoice from './SectionChoice.svelte';

  const { preview }: { preview: Preview } = $props();
  const { title, note, rows, paper } = $derived(preview.choices);
</script>

<Section title="Title and note">
  <input
    class="input"
    aria-label="Title"
    placeholder={usualTitle(app.design.target)}
    maxlength={MOST_TITLE}
    value={title}
    oninput={({ currentTarget }) => preview.choose({ title: currentTarget.value })}
  />
  <textarea
    class="input"
    aria-label="Note under the title"
    placeholder="Who it is for, who made it, and why"
    maxlength={MOST_NOTE}
    value={note}
    oninput={({ currentTarget }) => preview.choose({ note: currentTarget.value })}></textarea>
</Section>
<Section title="Sections">
  <ul class="plain-list">
    {#each SECTION_IDS as id (id)}<SectionChoice {id} {preview} />{/each}
  </ul>
</Section>
{#if app.added.length > 0}<Section title="Added views"><AddedList /></Section>{/if}
<Section title="Options">
  <div>
    <label>
      <input
        type="checkbox"
        aria-describedby="report-rows-help"
        checked={rows}
        onchange={({ currentTarget }) => preview.choose({ rows: currentTarget.checked })}
      />
      Plot single rows
    </label>
    <p id="report-rows-help" class="help">
      Gives rows their own dots in plots of predictions, residuals and fits. Any reader can take their values out.
    </p>
  </div>
  <div class="paper">
    Paper
    <Segmented
      label="Paper"
      value={paper}
      options={(['A4', 'Letter'] as const).map((value) => ({ value, label: value }))}
      onchange={(paper) => preview.choose({ paper })}
    />
  </div>
</Section>

<style>
  label,
  .paper {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: 1.5rem;
  }

  label input {
    margin: 0;
  }

  .paper {
    justify-content: space-between;
  }
</style>
