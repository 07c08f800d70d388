import { counted } from '$shared/format';
import { LEARNERS } from '$shared/learners';
import type { ReportChoices, ReportData } from '$shared/report';
import { SECTION_IDS, type SectionId } from '$shared/report-sections';
import type { Study } from '$shared/results';
import { withoutPrivateValues } from './private-values';
import { sectionsOf, type Sections } from './sections';
import { withoutSingleRows } from './single-rows';

/** What a report shows, and so all that a saved page may hold. */
export interface Contents {
  title: string;
  byline: string;
  note: string;
  version: string;
  date: string;
  /** Whether it shows values of single rows. */
  holdsRows: boolean;
  /** For the charts, and as little of it as they need. */
  study: Study;
  sections: { id: SectionId; note: string; content: NonNullable<Sections[SectionId]> }[];
}

export const usualTitle = (target: string): string => `Predicting ${target}`;

function bylineOf({ models, fileName, table, study }: ReportData, namesFile: boolean): string {
  const learners = models.filter(({ kind }) => kind !== 'baseline').length;
  const baseline = learners < models.length ? ` and a ${LEARNERS.baseline.label.toLowerCase()}` : '';
  const rows = counted(table.rows, 'row');
  return `${counted(learners, 'model')}${baseline} for ${study.target}, fitted to ${namesFile ? `${fileName} (${rows})` : rows} with ${counted(study.predictors.length, 'predictor')}.`;
}

function studyFor(study: Study, has: (...ids: SectionId[]) => boolean): Study {
  return {
    ...study,
    notices: [],
    splitRows: [],
    levels: [],
    classes: has('comparison', 'curves', 'trees', 'models', 'views') ? study.classes : [],
    predictors: has('importance', 'models', 'views') ? study.predictors : [],
    // That there are costs is enough to rank by them.
    costs: study.costs && (has('models', 'views') ? study.costs : []),
  };
}

/** Every section that these results can fill, with or without values of single rows. */
export function offeredSections(
  data: ReportData,
  { rows, leftOut }: Pick<ReportChoices, 'rows' | 'leftOut'>,
): Sections {
  const disclosed = withoutPrivateValues(data);
  return sectionsOf(rows ? disclosed : withoutSingleRows(disclosed), leftOut);
}

export function contentsOf(
  data: ReportData,
  choices: ReportChoices,
  offered: Sections = offeredSections(data, choices),
): Contents {
  const sections = SECTION_IDS.flatMap((id) => {
    const content = offered[id];
    return content && !choices.leftOut.includes(id)
      ? { id, note: choices.sectionNotes[id]?.trim() ?? '', content }
      : [];
  });
  const has = (...ids: SectionId[]): boolean => sections.some(({ id }) => ids.includes(id));
  return {
    title: choices.title.trim() || usualTitle(data.study.target),
    byline: bylineOf(data, has('data')),
    note: choices.note.trim(),
    version: data.version,
    date: data.created.slice(0, 10),
    holdsRows:
      (choices.rows && has('curves', 'models')) || (has('views') && offered.views!.some(({ holdsRows }) => holdsRows)),
    study: studyFor(data.study, has),
    sections,
  };
}
