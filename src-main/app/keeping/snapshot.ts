// Between a project that is open and its work as plain data.
import { basename } from 'node:path';
import { packView } from '$shared/added-views';
import type { Design } from '$shared/analysis';
import { version } from '../../../package.json';
import type { FoundData } from '../../io/project/data';
import { hashOf, packWork, type Work } from '../../io/project/work';
import type { Project } from '../project';
import { DraftHistory } from '../project/drafts';

const withTestPath = (design: Design, path: string | undefined): Design =>
  design.test.kind === 'file' && path !== undefined ? { ...design, test: { ...design.test, path } } : design;

/** Null until the table has been read. Options that have not been read with yet are left out. */
export function takeWork(project: Project, embeds: boolean): Work | null {
  const { data, comparison, searching, added } = project;
  const { read, table, test } = data;
  if (!read || !table) return null;
  const choices = project.choices();
  const { study, studied } = comparison;
  return {
    version,
    choices: {
      ...choices,
      options: read.source.options,
      design: withTestPath(choices.design, test && basename(test.path)),
    },
    data: { table: table.record, ...(test && { test: test.record }) },
    embeds,
    summary: read.summary,
    study: study && studied && { key: studied.key, study },
    models: comparison.models.all.map(({ outcome, history, searchedOn, replaceable }) => ({
      outcome: outcome && { ...outcome },
      drafts: history?.saved(),
      searchedOn,
      replaceable,
    })),
    sweeps: comparison.sweeps.saved(),
    search: searching.latest,
    views: added.all,
  };
}

/** Changes when the work does, and not when it is only read or written again. */
export function signatureOf(work: Work): string {
  const { choices, data, embeds, models, sweeps, search, views } = packWork(work).manifest;
  const files = Object.values(data).map(({ path, version }) => [path, version]);
  const results = models.map(({ outcome, drafts }) => [outcome?.key, outcome?.result, drafts]);
  return hashOf(packView([choices, files, embeds, results, sweeps, search, views]));
}

/** Fills a new project. */
export function restoreWork(project: Project, work: Work, found: { table: FoundData; test?: FoundData }): void {
  const { data, comparison, searching, added } = project;
  const { choices, study, summary } = work;
  data.adopt('table', found.table);
  if (found.test) data.adopt('test', found.test);
  data.read = { source: { path: found.table.path, options: choices.options }, summary };

  comparison.models.setChoices(choices.models);
  const models = comparison.models.all;
  const ids = new Map(choices.models.map(({ id }, place) => [id, models[place].id]));
  work.models.forEach(({ outcome, drafts, searchedOn, replaceable }, place) => {
    const history = drafts && new DraftHistory(drafts.shapes, drafts.place);
    Object.assign(models[place], { outcome, history, searchedOn, replaceable });
  });
  comparison.study = study?.study ?? null;
  comparison.studied = study && { key: study.key };
  comparison.sweeps.restore(work.sweeps.map((sweep) => ({ ...sweep, modelId: ids.get(sweep.modelId) ?? '' })));
  searching.latest = work.search;
  added.restore(work.views.map((view) => ({ ...view, modelIds: view.modelIds.map((id) => ids.get(id) ?? '') })));
  resume(project, { ...choices, models: comparison.models.choices() });
}

/** Shows the table as it was saved, or reads the changed one, as far as the files' standing allows. */
export function resume(project: Project, choices = project.choices()): void {
  const { read, table, test, hindrance } = project.data;
  const { source, summary } = read!;
  const { path, record, standing } = table!;
  const readsAnew = standing === 'accepted' && !hindrance;
  // No file has an empty fingerprint, so whatever reaches the utility process despite the trouble is refused there.
  const shown = readsAnew ? null : { ...summary, fingerprint: hindrance ? '' : record.fingerprint };
  project.openTable().resume({ path, options: source.options }, shown, hindrance, () => project.refresh());
  project.setChoices({ ...choices, design: withTestPath(choices.design, test?.path) });
  if (readsAnew) project.read(source.options);
}
