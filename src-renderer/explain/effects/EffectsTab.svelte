<script lang="ts">
  import { PAIRED_COLUMNS, type Dependence } from '$shared/effects';
  import type { TabProps } from '../../compare/tabs';
  import Segmented from '../../components/Segmented.svelte';
  import ClassChoice from '../../diagnosis/ClassChoice.svelte';
  import AddToReport from '../../report/AddToReport.svelte';
  import { main } from '../../store.svelte';
  import { Answer } from '../../tree/studio/answer.svelte';
  import Bar from './Bar.svelte';
  import { choices, ranking, versionOf } from './choices.svelte';
  import ColumnChoice from './ColumnChoice.svelte';
  import DependenceCard, { type DependenceView } from './DependenceCard.svelte';
  import InteractionsCard from './InteractionsCard.svelte';
  import Latest from './Latest.svelte';
  import { namesOf, outcomeOf } from './steps';

  const INDIVIDUAL = [
    { value: 'plain', label: 'With rows' },
    { value: 'centred', label: 'Centred' },
    { value: 'hidden', label: 'Mean only' },
  ] as const;

  const { selected, study }: TabProps = $props();
  const order = ranking(() => ({ selected, study }));
  const { columns: ranked } = $derived(order);
  const { offered, positive } = $derived(choices.classesOf({ study, selected }));
  const column = $derived(choices.columnAmong(ranked));
  const pair = $derived(choices.pairAmong(ranked));
  const paired = $derived(study.predictors.length > 1);

  const subject = $derived({
    id: selected.id,
    model: selected.name,
    version: versionOf(selected),
    outcome: outcomeOf(study, positive),
    positive,
  });
  type Question = typeof subject & { columns: string[] };
  const about = (columns: string[]): Question | null => (ranked.length > 0 ? { ...subject, columns } : null);
  const askDependence = ({ id, columns, positive }: Question): Promise<Dependence> =>
    main.dependence(id, columns, positive);

  const curve = new Answer(() => about([column]), askDependence);
  const map = new Answer(() => (paired ? about(pair) : null), askDependence);
  const pairs = new Answer(
    () => (paired ? about(ranked.slice(0, PAIRED_COLUMNS)) : null),
    ({ id, columns, positive }) => main.interactions(id, columns, positive),
  );

  function viewOf({ last }: typeof curve, individual: DependenceView['individual']): DependenceView | null {
    if (!last) return null;
    const { model, outcome } = last.question;
    // Curves that are not drawn stay out of a report.
    const dependence = individual === 'hidden' ? { ...last.value, individual: [] } : last.value;
    return { dependence, model, outcome, individual, learningRows: study.learningRows };
  }

  const curveView = $derived(viewOf(curve, choices.individual));
  const mapView = $derived(viewOf(map, 'hidden'));
  const pairsView = $derived(
    pairs.last && {
      interactions: pairs.last.value,
      model: pairs.last.question.model,
      outcome: pairs.last.question.outcome.title,
    },
  );
</script>

{#snippet dependenceCard(answer: typeof curve, data: DependenceView)}
  <DependenceCard {data}>
    {#snippet controls()}
      <AddToReport
        view="dependence"
        title="{data.model}: dependence on {namesOf(data.dependence.steps)}"
        modelIds={[selected.id]}
        data={answer.value && data}
        holdsRows={data.dependence.individual.length > 0}
      />
    {/snippet}
  </DependenceCard>
{/snippet}

<Bar label="One column">
  <ColumnChoice columns={[column]} {ranked} onchange={([name]) => (choices.column = name)} />
  <ClassChoice
    value={positive}
    {offered}
    classes={study.classes}
    onchange={(code) => (choices.className = study.classes[code])}
  />
  <Segmented label="Curves of single rows" options={INDIVIDUAL} bind:value={choices.individual} />
  <p class="help">These are associations that the model has learned, and need not be causes.</p>
</Bar>
<Latest answer={curve} view={curveView}>
  {#snippet children(data)}{@render dependenceCard(curve, data)}{/snippet}
</Latest>

{#if paired}
  <Bar label="Two columns"><ColumnChoice columns={pair} {ranked} onchange={(names) => (choices.pair = names)} /></Bar>
  <div class="pairs">
    <Latest answer={map} view={mapView}>
      {#snippet children(data)}{@render dependenceCard(map, data)}{/snippet}
    </Latest>
    <Latest answer={pairs} view={pairsView}>
      {#snippet children(data)}
        <InteractionsCard {data} chosen={pair} onchoose={(names) => (choices.pair = names)}>
          {#snippet controls()}
            <AddToReport
              view="interactions"
              title="{data.model}: interactions"
              modelIds={[selected.id]}
              data={pairs.value && data}
            />
          {/snippet}
        </InteractionsCard>
      {/snippet}
    </Latest>
  </div>
{/if}

<style>
  .pairs {
    display: grid;
    grid-template-columns: minmax(0, 3fr) minmax(22rem, 2fr);
    gap: var(--space-4);
  }
</style>
