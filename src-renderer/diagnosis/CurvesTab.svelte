<script lang="ts">
  import { classesByInterest } from '$shared/diagnosis';
  import CardGrid from '../charts/CardGrid.svelte';
  import Predictions from '../compare/Predictions.svelte';
  import type { TabProps } from '../compare/tabs';
  import Callout from '../components/Callout.svelte';
  import { main } from '../store.svelte';
  import { Answer } from '../tree/studio/answer.svelte';
  import Awaited from './Awaited.svelte';
  import ClassChoice from './ClassChoice.svelte';
  import CurveCards from './CurveCards.svelte';
  import Toolbar from './Toolbar.svelte';
  import { diagnosis, judgedOn } from './view.svelte';

  const { models, study }: TabProps = $props();
  const { overlay } = diagnosis;
  const set = $derived(overlay.setIn(study));
  const judged = $derived(judgedOn(set, models));
  const shown = $derived(overlay.shown(judged));
  const named = $derived(study.classes.findIndex((name) => name === diagnosis.className));
  const positive = $derived(named >= 0 ? named : classesByInterest(study, models[0].result)[0]);
  const answer = new Answer(
    () => (judged.length > 0 ? { judged, view: { set, positive } } : null),
    ({ judged, view }) =>
      main.curves(
        judged.map(({ id }) => id),
        view,
      ),
  );
  /** The last curves stay while the next are worked out, so that the page does not jump. */
  const drawn = $derived(
    answer.last?.question.judged
      .map((model, place) => ({ ...model, curves: answer.last!.value[place] }))
      .filter((model) => shown.some(({ id }) => id === model.id)) ?? [],
  );
</script>

<Toolbar {overlay} models={judged} {study}>
  <ClassChoice
    value={positive}
    offered={[...study.classes.keys()]}
    classes={study.classes}
    onchange={(code) => (diagnosis.className = study.classes[code])}
  />
</Toolbar>
{#if judged.length === 0}
  <Callout message="No current model has been cross-validated." />
{:else if answer.error || drawn.length === 0}
  <Awaited {answer} />
{:else}
  {const { view } = $derived(answer.last!.question)}
  <p class="help">Click a point{study.classes.length > 0 ? ' or a cell' : ''} to see its rows.</p>
  <div class={{ waiting: !answer.value }} aria-busy={!answer.value}>
    <CardGrid even>
      <CurveCards models={drawn} {view} {study} onchoose={(mark) => diagnosis.list(mark, view.set)} />
    </CardGrid>
  </div>
  {#if study.classes.length > 0}
    <div class={{ narrow: study.classes.length <= 3 }}>
      <CardGrid even>
        {#each shown as { id, name } (id)}
          <Predictions
            result={models.find((model) => model.id === id)!.result}
            {name}
            {study}
            only={set}
            onchoose={(picked) => (diagnosis.listed = { ...picked, modelId: id })}
          />
        {/each}
      </CardGrid>
    </div>
  {/if}
{/if}

<style>
  p {
    margin-block: calc(-1 * var(--space-2));
  }

  .narrow {
    --card-width: 19rem;
  }

  .waiting {
    opacity: 0.5;
    transition: opacity 0s 300ms;
  }
</style>
