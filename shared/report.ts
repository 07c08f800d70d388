import { z } from 'zod';
import type { ReportedView } from './added-views';
import type { Design } from './analysis';
import type { Curves, CurveView } from './diagnosis';
import type { Finding } from './health';
import { MOST_NOTE, MOST_TITLE, SECTION_IDS } from './report-sections';
import type { Study } from './results';
import type { NamedSweep } from './sweep/sweep';
import type { Search } from './search';
import type { TableSummary } from './table';
import type { TreeView } from './tree-view';
import type { Contender } from './verdict';

const sectionId = z.enum(SECTION_IDS);
const note = z.string().max(MOST_NOTE);

/** What the user has chosen and written for the report. The project keeps it. */
export const reportChoices = z.strictObject({
  /** Empty for the usual one. */
  title: z.string().max(MOST_TITLE),
  /** Stands under the title. */
  note,
  sectionNotes: z.partialRecord(sectionId, note),
  leftOut: z.array(sectionId),
  /** Whether values of single rows may be shown. */
  rows: z.boolean(),
  paper: z.enum(['A4', 'Letter']),
});

export type ReportChoices = z.infer<typeof reportChoices>;

/** All that a report shows. It holds no folder names, and no data rows but those of `views` that say so. */
export interface ReportData {
  version: string;
  /** An ISO date. */
  created: string;
  fileName: string;
  table: TableSummary;
  /** A test file's path is cut to its name. */
  design: Design;
  study: Study;
  findings: Finding[];
  models: (Contender & { tree: TreeView | null; picked?: string[] })[];
  search?: Search;
  /** `byModel` is in the order of `models`. */
  curves: (CurveView & { byModel: (Curves | null)[] })[];
  sweeps?: NamedSweep[];
  views?: ReportedView[];
}

/** The report's components, rendered without a browser. */
export type ReportMarkup = (data: ReportData) => { head: string; body: string };
export { DEFAULT_REPORT } from './report-sections';
