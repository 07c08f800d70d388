<script lang="ts">
  import { counted, formatPercent } from '$shared/format';
  import { LEARNERS } from '$shared/learners';
  import { metricsOf, METRICS } from '$shared/metrics';
  import { neverPredicted } from '$shared/never-predicted';
  import type { ReportData } from '$shared/report';
  import { shapeNote } from '$shared/studio';
  import { pickedNote } from '$shared/sweep/sweep';
  import { listed } from '$shared/verdict';
  import CardGrid from '../charts/CardGrid.svelte';
  import FitDetails from '../charts/FitDetails.svelte';
  import { rankedImportance } from '../charts/importance';
  import { ROW_SETS, rowSetsOf } from '../charts/row-sets';
  import ComparisonChart from '../compare/ComparisonChart.svelte';
  import ComparisonTable from '../compare/ComparisonTable.svelte';
  import Notices from '../compare/Notices.svelte';
  import Predictions from '../compare/Predictions.svelte';
  import ShapeBadge from '../compare/ShapeBadge.svelte';
  import SpreadChart from '../compare/SpreadChart.svelte';
  import Verdict from '../compare/Verdict.svelte';
  import Callout from '../components/Callout.svelte';
  import Card from '../components/Card.svelte';
  import { costFacts } from '../decisions/cost-facts';
  import DecisionCards from '../decisions/DecisionCards.svelte';
  import FindingCard from '../health/FindingCard.svelte';
  import SweepsReport from '../sweeps/SweepsReport.svelte';
  import SearchCard from '../search/SearchCard.svelte';
  import Columns from './Columns.svelte';
  import CurvesSection from './CurvesSection.svelte';
  import { columnLines, fileFacts, settingFacts, shapeFacts, splitFacts, stepFacts } from './describe';
  import Facts from './Facts.svelte';
  import TreeCard from './TreeCard.svelte';
  import ViewsSection from './ViewsSection.svelte';

  const { data }: { data: ReportData } = $props();
  const { study, table } = $derived(data);
  const models = $derived(
    listed(data.models, study).map((model, place) => ({
      ...model,
      id: `model-${place + 1}`,
      progress: null,
      stale: false,
      error: null,
    })),
  );
  const learners = $derived(models.filter(({ kind }) => kind !== 'baseline'));
  const notices = $derived([...study.notices, ...table.notices]);
  const leading = $derived(
    rankedImportance(models[0].result.details.importance ?? [], study.predictors)
      .slice(0, 3)
      .map(({ name, value }) => `${name} (${formatPercent(value, 0)})`),
  );
  const created = $derived(data.created.slice(0, 10));
  const terms = $derived([
    ...rowSetsOf(study).map((set) => ROW_SETS[set]),
    { label: LEARNERS.baseline.label, help: LEARNERS.baseline.summary },
    ...metricsOf(study).map((metric) => {
      const { label, help, better } = METRICS[metric];
      return { label, help: `${help} The ${better} the better.` };
    }),
    { label: 'Importance', help: 'A predictor’s share of what the model’s splits gained. It shows use, not cause.' },
    {
      label: '90% interval',
      help: 'Made so that, in nine samples of rows out of ten, it holds the figure for all such rows.',
    },
    {
      label: 'Clearly ahead',
      help: 'Ahead by more than the splits’ disagreement explains: a paired t-test at 5%, corrected for their overlap and for the number of models.',
    },
  ]);
</script>

<svelte:head><title>Predicting {study.target} in {data.fileName}</title></svelte:head>

<main>
  <header>
    <p class="help">Coppice report, {created}</p>
    <h1>Predicting {study.target}</h1>
    <p class="muted">
      {counted(learners.length, 'model')}
      {learners.length < models.length ? 'and a baseline, ' : ''}fitted to {data.fileName} ({counted(
        table.rows,
        'row',
      )}) with {counted(study.predictors.length, 'predictor')}.
    </p>
    <nav aria-label="Contents">
      <a href="#comparison">Comparison</a>
      {#if data.curves.length > 0}<a href="#curves">Curves</a>{/if}
      {#each learners as { id, name } (id)}<a href="#{id}">{name}</a>{/each}
      {#if data.sweeps?.length}<a href="#complexity">Complexity</a>{/if}
      {#if data.views?.length}<a href="#views">Explanations</a>{/if}
      <a href="#health">Health</a>
      <a href="#data">Data and method</a>
      <a href="#terms">Terms</a>
    </nav>
  </header>

  <section id="comparison" aria-label="Summary">
    {#each data.findings.filter(({ severity }) => severity === 'grave') as { title } (title)}
      <Callout tone="danger" message="{title}, so these figures may mislead. See Health, below." />
    {/each}
    <Verdict {models} {study} />
    {#if leading.length > 0}
      <p class="muted leading">{models[0].name} leans most on {new Intl.ListFormat('en-GB').format(leading)}.</p>
    {/if}
    {#if data.search}<SearchCard search={data.search} {models} {study} />{/if}
    <ComparisonChart {models} {study} />
    <ComparisonTable entries={models} {study} />
    <SpreadChart {models} {study} />
  </section>

  {#if data.curves.length > 0}
    <section id="curves" class="part">
      <div class="heading">
        <h2>Curves</h2>
        <p class="muted">The models side by side, on rows that they were not fitted on.</p>
      </div>
      <CurvesSection {data} />
    </section>
  {/if}

  {#each learners as model (model.id)}
    {const { label, summary } = $derived(LEARNERS[model.kind])}
    <section id={model.id} class="part">
      <div class="heading">
        <h2>{model.name} <ShapeBadge shape={model.shape} /></h2>
        <p class="muted">{model.name === label ? '' : `${label}. `}{model.shape ? shapeNote(model.shape) : summary}</p>
        {#if model.picked}<p class="muted">{pickedNote(model.kind, model.picked)}</p>{/if}
      </div>
      {#each neverPredicted(model.kind, model.result, study) as message (message)}<Callout
          tone="warning"
          {message}
        />{/each}
      <FitDetails details={model.result.details} {study}>
        {#snippet picture()}
          {#if model.tree}<TreeCard name={model.name} tree={model.tree} {study} />{/if}
        {/snippet}
        <Predictions result={model.result} {study} />
        <DecisionCards result={model.result} {study} />
        <Facts title="Settings" facts={settingFacts(model, study)} />
        {#if model.shape}<Facts title="Made in the studio" facts={shapeFacts(model.shape)} />{/if}
      </FitDetails>
    </section>
  {/each}

  {#if data.sweeps?.length}
    <section id="complexity" class="part">
      <div class="heading">
        <h2>Complexity</h2>
        <p class="muted">How training and validation error change with a setting, and with the number of rows.</p>
      </div>
      <SweepsReport {data} />
    </section>
  {/if}

  {#if data.views?.length}
    <section id="views" class="part">
      <div class="heading">
        <h2>Explanations</h2>
        <p class="muted">
          Views that the author added. They show what goes with a prediction, not what causes an outcome.
        </p>
      </div>
      <ViewsSection views={data.views} {study} />
    </section>
  {/if}

  <section id="health" class="part">
    <div class="heading">
      <h2>Health</h2>
      <p class="muted">
        {data.findings.length > 0
          ? 'What in the data could mislead a model, or its figures.'
          : 'The checks of the data found nothing amiss.'}
      </p>
    </div>
    {#each data.findings as finding (finding.title)}<FindingCard {finding} />{/each}
  </section>

  <section id="data" class="part">
    <div class="heading">
      <h2>Data and method</h2>
      <p class="muted">
        All models saw the same rows and folds. The same file, settings and seed give the same figures.
      </p>
    </div>
    <CardGrid>
      <Facts title="File" facts={fileFacts(data)} />
      <Facts title="Split" facts={splitFacts(data)} />
      {#if study.costs}<Facts title="Costs of mistakes" facts={costFacts(study)} />{/if}
    </CardGrid>
    {#if table.steps}<Facts title="Steps" facts={stepFacts(data)} />{/if}
    {#if notices.length > 0}<Card title="Notes"><Notices {notices} /></Card>{/if}
    <Columns lines={columnLines(data)} />
  </section>

  <section id="terms" class="part">
    <div class="heading"><h2>Terms</h2></div>
    <dl>
      {#each terms as { label, help } (label)}
        <dt>{label}</dt>
        <dd class="muted">{help}</dd>
      {/each}
    </dl>
    <p class="help">Made with Coppice {data.version} on {created}.</p>
  </section>
</main>

<style>
  main {
    --card-width: 22rem;
    max-width: 67rem;
    margin: auto;
    padding: 3rem var(--space-5);
  }

  header,
  .heading,
  .leading {
    overflow-wrap: anywhere;
  }

  h1 {
    font-size: 1.875rem;
    letter-spacing: -0.02em;
  }

  nav {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2) var(--space-5);
    margin-top: var(--space-4);
  }

  a {
    color: var(--accent);
    font-weight: 500;
    text-decoration: none;

    &:hover {
      text-decoration: underline;
    }
  }

  section {
    margin-top: var(--space-5);
    padding-top: var(--space-5);
    border-top: 1px solid var(--border);
  }

  section > :global(* + *) {
    margin-top: var(--space-4);
  }

  .part {
    margin-top: 2.5rem;
  }

  .heading {
    break-inside: avoid;
    break-after: avoid;
  }

  h2 {
    font-size: var(--text-xl);
    letter-spacing: -0.01em;
  }

  .leading {
    margin-top: var(--space-2);
  }

  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: var(--space-1) var(--space-5);
  }

  dt {
    font-weight: 500;
  }

  #terms {
    break-inside: avoid;
  }

  @media print {
    /* Wider than the paper, so that the browser shrinks text and charts alike to fit. */
    main {
      min-width: 54rem;
      padding: 0 2px;
    }

    nav {
      display: none;
    }
  }
</style>
