<script lang="ts" module>
  import type { ImportanceView } from '$shared/importance';

  /** These outlive the tab. The class is kept by name, since another table has other places. */
  let loss = $state<ImportanceView['loss']>('squared');
  let className = $state<string | null>(null);
</script>

<script lang="ts">
  import { pixelGrid } from '$shared/pixel-grid';
  import type { TabProps } from '../../compare/tabs';
  import Button from '../../components/Button.svelte';
  import Progress from '../../components/Progress.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import Select from '../../components/Select.svelte';
  import Awaited from '../../diagnosis/Awaited.svelte';
  import { overlaid } from '../../diagnosis/series';
  import { permuterOf } from '../../learners/forest/permuter';
  import AddToReport from '../../report/AddToReport.svelte';
  import { app } from '../../store.svelte';
  import ImportanceCards from './ImportanceCards.svelte';
  import { LOSSES, type ImportanceData } from './measures';
  import { Rounds, type Subject } from './rounds.svelte';

  const { models, selected, study }: TabProps = $props();
  const ALL_CLASSES = -1;

  const subjectOf = ({ id, result }: TabProps['selected']): Subject => ({
    id,
    key: JSON.stringify([id, result.settings, result.decision, result.learning.metrics]),
  });
  const learners = $derived(models.filter(({ kind }) => kind !== 'baseline'));
  const subjects = $derived([selected, ...learners.filter(({ id }) => id !== selected.id)].map(subjectOf));
  const classPlace = $derived(className === null ? ALL_CLASSES : study.classes.indexOf(className));
  const view = $derived({ loss, ofClass: classPlace === ALL_CLASSES ? null : classPlace });
  const rounds = new Rounds(
    () => subjects,
    () => view,
  );

  const columns = $derived(app.data?.summary?.columns.map(({ name }) => name));
  const grid = $derived(pixelGrid(study.predictors, columns));
  const data = $derived.by((): ImportanceData => {
    const { importance, permutation, improvement } = selected.result.details;
    return {
      view,
      grid,
      name: selected.name,
      shuffled: rounds.answerOf(subjects[0]),
      own: { importance, permutation, improvement },
      models: learners.flatMap((model) => {
        const shuffled = rounds.answerOf(subjectOf(model));
        return shuffled?.judgedRows ? [{ ...overlaid(model, app.models), shuffled }] : [];
      }),
    };
  });
  const measured = $derived(subjects.filter((subject) => !rounds.errorOf(subject)));
  const done = $derived(
    measured.reduce((sum, subject) => sum + (rounds.answerOf(subject)?.done ?? 0), 0) / measured.length,
  );
  const failed = $derived(learners.filter((model) => model.id !== selected.id && rounds.errorOf(subjectOf(model))));
</script>

<div class="toolbar">
  <Segmented
    label="Loss"
    options={(['squared', 'plain'] as const).map((value) => ({
      value,
      label: LOSSES[study.task][value].replace(/^./, (first) => first.toUpperCase()),
    }))}
    bind:value={loss}
  />
  {#if study.task === 'classification'}
    <Select
      label="Rows judged"
      value={classPlace}
      options={[
        { value: ALL_CLASSES, label: 'Rows of all classes' },
        ...study.classes.map((name, value) => ({ value, label: `Rows of class ${name}` })),
      ]}
      onchange={(place) => (className = study.classes[place] ?? null)}
    />
  {/if}
  <div class="progress">
    {#if rounds.working}
      <span class="help">Measuring</span>
      <Progress fraction={done} label="Importance measured" />
    {:else if done < 1}
      <Button onclick={rounds.goFurther}>Measure further</Button>
    {/if}
  </div>
  <AddToReport
    view="importance"
    title="Importance: {selected.name}"
    modelIds={[selected.id, ...data.models.map(({ id }) => id)]}
    data={data.shuffled && data}
  />
</div>
<ImportanceCards {data} {study} permute={permuterOf(selected)}>
  {#snippet awaited()}<Awaited answer={{ error: rounds.errorOf(subjects[0]), retry: rounds.retry }} />{/snippet}
</ImportanceCards>
{#each failed as model (model.id)}
  <Awaited answer={{ error: `${model.name} is left out. ${rounds.errorOf(subjectOf(model))}`, retry: rounds.retry }} />
{/each}

<style>
  .toolbar,
  .progress {
    display: flex;
    align-items: center;
    gap: var(--space-3);
  }

  .toolbar :global(select) {
    max-width: 16rem;
  }

  .progress {
    flex: 0 1 12rem;
    justify-content: flex-end;
    margin-left: auto;
  }
</style>
