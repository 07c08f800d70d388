<script lang="ts">
  import { rolesOf } from '$shared/analysis';
  import NoRows from '../components/NoRows.svelte';
  import NoTable from '../components/NoTable.svelte';
  import Screen from '../components/Screen.svelte';
  import Segmented from '../components/Segmented.svelte';
  import HealthView from '../health/HealthView.svelte';
  import { app } from '../store.svelte';
  import ColumnDetails from './ColumnDetails.svelte';
  import ColumnList from './ColumnList.svelte';
  import DesignForm from './design/DesignForm.svelte';
  import DesignOverview from './design/DesignOverview.svelte';
  import PlanLine from './design/PlanLine.svelte';
  import ImportForm from './import/ImportForm.svelte';
  import ImportPreview from './import/ImportPreview.svelte';
  import ManyColumns from './ManyColumns.svelte';
  import SheetChoice from './import/SheetChoice.svelte';
  import Notices from './Notices.svelte';
  import FormulaHelp from './steps/FormulaHelp.svelte';
  import Rows from './Rows.svelte';
  import Steps from './steps/Steps.svelte';
  import { view, type DataTab } from './view.svelte';

  const NEEDING_ROWS: Partial<Record<DataTab, string>> = {
    rows: 'They',
    health: 'The findings',
    import: 'The top of the file',
  };

  const summary = $derived(app.data?.summary);
  const columns = $derived(summary?.columns ?? []);
  const roles = $derived(rolesOf(columns, app.design));
  const selectedName = $derived(view.column ?? app.design.target);
  const found = $derived(columns.findIndex(({ name }) => name === selectedName));
  const selected = $derived(Math.max(0, found));
  const notices = $derived([...(summary?.notices ?? []), ...(app.plannedStudy?.notices ?? [])]);

  const ticked = $derived(new Set(view.ticked));
  const tickedPlaces = $derived(columns.flatMap(({ name }, place) => (ticked.has(name) ? [place] : [])));

  const tab = $derived(summary ? view.tab : 'import');
  const tabs = $derived.by(() => {
    const labels: Record<DataTab, string> = {
      rows: 'Rows',
      columns: 'Columns',
      steps: summary?.steps ? `Steps (${summary.steps.length})` : 'Steps',
      health: app.health.findings.length > 0 ? `Health (${app.health.findings.length})` : 'Health',
      notices: notices.length > 0 ? `Notices (${notices.length})` : 'Notices',
      design: 'Design',
      import: 'Import',
    };
    return (Object.keys(labels) as DataTab[]).map((value) => ({
      value,
      label: labels[value],
      disabled: !summary && value !== 'import',
    }));
  });
</script>

{#if !app.data}
  <Screen title="Data"><NoTable /></Screen>
{:else}
  {const data = $derived(app.data)}
  <Screen title="Data" flush>
    {#snippet actions()}
      <Segmented label="View" value={tab} options={tabs} onchange={(chosen) => (view.tab = chosen)} />
    {/snippet}

    {#if app.project?.trouble && NEEDING_ROWS[tab]}
      <NoRows subject={NEEDING_ROWS[tab]!} />
    {:else if !summary || tab === 'import'}
      <ImportPreview {data} />
    {:else if tab === 'design'}
      <DesignOverview {summary} {roles} />
    {:else}
      {#if tab === 'rows'}
        {#if data.options.sheet === undefined}<SheetChoice {data} inset />{/if}
        <Rows {summary} {roles} {selected} />
      {:else if tab === 'columns'}
        <ColumnList {summary} {roles} {selected} />
      {:else if tab === 'steps'}
        <Steps {summary} />
      {:else if tab === 'health'}
        <HealthView />
      {:else}
        <Notices {summary} {selected} />
      {/if}
      <PlanLine />
    {/if}

    {#snippet details()}
      {#if !summary || tab === 'import'}
        <ImportForm {data} />
      {:else if tab === 'design'}
        <DesignForm {summary} />
      {:else if tab === 'steps'}
        <FormulaHelp {summary} />
      {:else if tab === 'columns' && tickedPlaces.length > 1}
        <ManyColumns
          columns={tickedPlaces.map((place) => columns[place])}
          roles={tickedPlaces.map((place) => roles[place])}
        />
      {:else}
        <ColumnDetails column={columns[selected]} role={roles[selected]} rows={summary.rows} {notices} />
      {/if}
    {/snippet}
  </Screen>
{/if}
