// Apart from report.ts, so that the window can have these without the schema's library.
import type { ReportChoices } from './report';

/** In the order in which they are printed. */
export const SECTION_IDS = [
  'summary',
  'comparison',
  'curves',
  'importance',
  'trees',
  'models',
  'complexity',
  'views',
  'data',
  'health',
  'method',
  'caveats',
  'terms',
] as const;

export type SectionId = (typeof SECTION_IDS)[number];

export const MOST_TITLE = 200;
export const MOST_NOTE = 20_000;

export const DEFAULT_REPORT: ReportChoices = {
  title: '',
  note: '',
  sectionNotes: {},
  leftOut: [],
  rows: false,
  paper: 'A4',
};
