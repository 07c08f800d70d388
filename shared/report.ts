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

/** What a report is made from. It holds values of rows, so only what the renderer picks from it may be passed on. */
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

export const REPORT_FORMATS = ['html', 'xlsx'] as const;

export type ReportFormat = (typeof REPORT_FORMATS)[number];

export interface ReportTable {
  /** Those that it stands under, outermost first. */
  headings: string[];
  /** The header first, and numbers unrounded. */
  rows: (string | number | null | undefined)[][];
}

/** The report's components, run without a browser. */
export interface ReportRenderer {
  /** `contents` is what the page's script needs to bring it to life. */
  page(data: ReportData, choices: ReportChoices): { head: string; body: string; contents: unknown };
  /** The first holds the title and the notes. */
  tables(data: ReportData, choices: ReportChoices): Promise<ReportTable[]>;
}

/** These are about the current results. */
export interface ReportRequests {
  setReport(change: Partial<ReportChoices>): void;
  reportData(): Promise<ReportData>;
  saveReport(path: string, format: ReportFormat): Promise<void>;
  /** The address of the page, for the bridge's `print`. It can be fetched once. */
  reportToPrint(): Promise<string>;
}
