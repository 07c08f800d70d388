<script lang="ts">
  import type { Component } from 'svelte';
  import type { SectionId } from '$shared/report-sections';
  import { registerTable } from '../components/table-register';
  import type { Contents } from './contents';
  import type { SectionProps } from './contents/sections';
  import { HEADINGS } from './headings';
  import Note from './Note.svelte';
  import Part from './Part.svelte';
  import ComparisonSection from './sections/ComparisonSection.svelte';
  import ComplexitySection from './sections/ComplexitySection.svelte';
  import CurvesSection from './sections/CurvesSection.svelte';
  import DataSection from './sections/DataSection.svelte';
  import Definitions from './sections/Definitions.svelte';
  import HealthSection from './sections/HealthSection.svelte';
  import ImportanceSection from './sections/ImportanceSection.svelte';
  import MethodSection from './sections/MethodSection.svelte';
  import ModelsSection from './sections/ModelsSection.svelte';
  import SummarySection from './sections/SummarySection.svelte';
  import TreesSection from './sections/TreesSection.svelte';
  import ViewsSection from './sections/ViewsSection.svelte';

  const BODIES: { [Id in SectionId]: Component<SectionProps<Id>> } = {
    summary: SummarySection,
    comparison: ComparisonSection,
    curves: CurvesSection,
    importance: ImportanceSection,
    trees: TreesSection,
    models: ModelsSection,
    complexity: ComplexitySection,
    views: ViewsSection,
    data: DataSection,
    health: HealthSection,
    method: MethodSection,
    caveats: Definitions,
    terms: Definitions,
  };

  /** A `preview` is shown inside the window, and has no controls, since no choice made with them would be saved. */
  const { contents, preview = false }: { contents: Contents; preview?: boolean } = $props();
  const { title, byline, note, version, date, holdsRows, study, sections } = $derived(contents);
  const disclosure = $derived(holdsRows ? 'It shows values of single rows.' : 'It holds no data rows.');

  registerTable(() => [
    ['Report', title],
    ['About', byline],
    ...[['Note', note], ...sections.map(({ id, note }) => [`Note: ${HEADINGS[id].title}`, note])].filter(
      ([, text]) => text,
    ),
    ['Made with', `Coppice ${version} on ${date}. ${disclosure}`],
  ]);
</script>

<div class={['report', { preview }]}>
  <header>
    <p class="help">Report, {date}</p>
    <h1>{title}</h1>
    <p class="muted">{byline}</p>
    <Note text={note} />
    {#if sections.length > 1}
      <nav aria-label="Contents">
        {#each sections as { id }, place (id)}<a href="#{id}">{place + 1}. {HEADINGS[id].title}</a>{/each}
      </nav>
    {/if}
  </header>

  {#each sections as { id, note, content }, place (id)}
    {const Section = $derived(BODIES[id] as Component<SectionProps<SectionId>>)}
    <Part {id} number={sections.length > 1 ? place + 1 : undefined} {...HEADINGS[id]} {note}>
      <Section {content} {study} {preview} />
    </Part>
  {/each}

  <p class="help colophon">Made with Coppice {version} on {date}. {disclosure}</p>
</div>

<style>
  .report {
    --card-width: 22rem;
    max-width: 67rem;
    margin: auto;
    padding: 3rem var(--space-5);
  }

  .preview {
    padding-block: var(--space-5);
  }

  .preview :global(.needs-script) {
    display: none !important;
  }

  header {
    display: grid;
    gap: var(--space-1);
    overflow-wrap: anywhere;
  }

  h1 {
    font-size: 1.875rem;
    letter-spacing: -0.02em;
    line-height: 1.2;
  }

  nav {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1) var(--space-5);
    margin-top: var(--space-3);
  }

  a {
    color: var(--accent);
    font-weight: 500;
    text-decoration: none;

    &:hover {
      text-decoration: underline;
    }
  }

  .colophon {
    margin-top: var(--space-5);
    break-before: avoid;
  }

  @media print {
    .report {
      padding: 0 2px;
    }
  }
</style>
