<!-- @component The plan in one line under the table, or the next step towards one. -->
<script lang="ts">
  import { counted } from '$shared/format';
  import { schemeInWords } from '$shared/schemes';
  import { app } from '../../store.svelte';
  import { view } from '../view.svelte';

  const text = $derived.by(() => {
    if (!app.design.target) return 'Next, pick the column to predict in the Target box above.';
    if (!app.plannedStudy) return app.planError ?? 'Dividing the rows…';
    const { task, classes, predictors, weight, learningRows, scheme, folds, testRows } = app.plannedStudy;
    const answer = task === 'regression' ? 'a number' : counted(classes.length, 'class', 'classes');
    return [
      `Predicting ${answer} from ${counted(predictors.length, 'column')}`,
      ...(weight === undefined ? [] : [`weighted by ${weight}`]),
      `${counted(learningRows, 'learning row')} in ${scheme.kind === 'folds' ? `${folds} folds` : schemeInWords(app.plannedStudy)}`,
      testRows > 0 ? counted(testRows, 'test row') : 'no test rows',
    ].join(' · ');
  });
</script>

<div class={{ failed: app.planError }}>
  <p role="status">{text}</p>
  {#if app.design.target}
    <button type="button" class="link" onclick={() => (view.tab = 'design')}>Change the design</button>
  {/if}
</div>

<style>
  div {
    display: flex;
    align-items: baseline;
    gap: var(--space-4);
    padding: 0.4375rem var(--space-4);
    border-top: 1px solid var(--border);
    color: var(--text-muted);
    font-size: var(--text-sm);
    line-height: 1.125rem;
  }

  .failed {
    background: var(--danger-soft);
    color: var(--danger);
  }

  p {
    flex: 1;
    overflow-wrap: anywhere;
  }
</style>
