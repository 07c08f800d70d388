<script lang="ts">
  import { DEFAULT_DESIGN, DEFAULT_TEST_SHARE, DESIGN_LIMITS, suggestedTask, type TestSplit } from '$shared/analysis';
  import type { Scheme } from '$shared/schemes';
  import type { NumberSetting } from '$shared/settings';
  import type { TableSummary } from '$shared/table';
  import { bridge } from '../../bridge';
  import Button from '../../components/Button.svelte';
  import Section from '../../components/Section.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import SettingField from '../../components/SettingField.svelte';
  import CostsField from '../../decisions/CostsField.svelte';
  import { app, attempt } from '../../store.svelte';
  import { changeDesign } from '../columns';
  import SchemeFields from './SchemeFields.svelte';
  import ShareField from './ShareField.svelte';
  import TestSheet from './TestSheet.svelte';

  const TASKS = [
    { value: 'auto', label: 'Auto' },
    { value: 'classification', label: 'Classes' },
    { value: 'regression', label: 'Number' },
  ] as const;

  const SPLITS = [
    { value: 'share', label: 'A share' },
    { value: 'file', label: 'Second file' },
    { value: 'none', label: 'None' },
  ] as const;

  const TEST_ROWS: Partial<Record<Scheme['kind'], string>> = {
    groups: 'Whole groups, drawn at random and',
    time: 'The latest rows,',
  };

  const SEED: NumberSetting = {
    kind: 'number',
    label: 'Seed',
    help: 'Fixes every random draw: the same seed gives the same results.',
    initial: DEFAULT_DESIGN.seed,
    whole: true,
    ...DESIGN_LIMITS.seed,
  };

  const { summary }: { summary: TableSummary } = $props();
  const { task, test, scheme, seed } = $derived(app.design);
  const target = $derived(summary.columns.find(({ name }) => name === app.design.target));

  async function chooseSplit(kind: TestSplit['kind']): Promise<void> {
    if (kind !== 'file') return changeDesign({ test: kind === 'none' ? { kind } : DEFAULT_DESIGN.test });
    const path = await attempt(bridge.chooseTable());
    if (path) changeDesign({ test: { kind, path } });
  }
</script>

<Section title="Task">
  <Segmented
    label="Task"
    value={task ?? 'auto'}
    options={TASKS}
    onchange={(chosen) => changeDesign({ task: chosen === 'auto' ? null : chosen })}
  />
  <p class="help">
    Classification predicts classes, and regression a number.
    {#if target}
      Auto takes this target as {suggestedTask(target, summary.rows) === 'regression' ? 'a number' : 'classes'}.
    {/if}
  </p>
  {#if (app.plannedStudy ?? app.study)?.task === 'classification' || app.design.costs}
    <CostsField classes={app.plannedStudy?.classes ?? []} />
  {/if}
</Section>

<Section title="Test rows">
  <Segmented label="Test rows" value={test.kind} options={SPLITS} onchange={chooseSplit} />
  {#if test.kind === 'share'}
    <ShareField
      label="Percent of rows"
      help="{TEST_ROWS[scheme.kind] ?? 'Drawn at random and'} set aside. They steer no choice."
      initial={DEFAULT_TEST_SHARE}
      limits={DESIGN_LIMITS.testShare}
      share={test.share}
      onchange={(share) => changeDesign({ test: { kind: 'share', share } })}
    />
  {:else if test.kind === 'file'}
    <div class="file">
      <span class="truncate" title={test.path}>{test.path.split(/[\\/]/).at(-1)}</span>
      <Button onclick={() => chooseSplit('file')}>Change…</Button>
    </div>
    <p class="help">Its columns are matched to this table's by name.</p>
    {#key test.path}<TestSheet {test} />{/key}
  {:else}
    <p class="help">All rows are learned from, and cross-validation alone judges the models.</p>
  {/if}
</Section>

<Section title="Cross-validation">
  <SchemeFields {summary} />
  <SettingField setting={SEED} value={seed} onchange={(value) => changeDesign({ seed: Number(value) })} />
</Section>

<style>
  .file {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2);
  }
</style>
