import type { DataState } from '$shared/protocol';
import { ASKING_FOR, type ImportOptions, type Origin } from '$shared/table';
import { editImportOptions } from '../../edits';
import { attempt } from '../../store.svelte';
import { view } from '../view.svelte';

export interface ImportChoice {
  key: 'sheet' | 'encoding' | 'separator' | 'decimal' | 'header' | 'dateOrder';
  label: string;
  help: string;
  /** Each value with its label. */
  values: [string | boolean, string][];
  /** Those that the option means something for. */
  formats: Origin['format'][];
  /** The words by which a message asks for it, and the values then offered, if not all. */
  asked?: { by: string; likely?: string[] };
}

const IMPORT_CHOICES: ImportChoice[] = [
  {
    key: 'encoding',
    label: 'Encoding',
    help: 'Change it if accented letters look wrong.',
    formats: ['text', 'arff'],
    asked: { by: ASKING_FOR.encoding, likely: ['utf-8', 'windows-1252', 'utf-16le'] },
    values: [
      ['utf-8', 'UTF-8'],
      ['utf-16le', 'UTF-16'],
      ['utf-16be', 'UTF-16 big-endian'],
      ['windows-1252', 'Western (1252)'],
      ['windows-1250', 'Central European (1250)'],
      ['windows-1251', 'Cyrillic (1251)'],
      ['macintosh', 'Mac Roman'],
      ['shift_jis', 'Japanese (Shift JIS)'],
      ['gb18030', 'Chinese (GB 18030)'],
      ['big5', 'Chinese (Big5)'],
      ['euc-kr', 'Korean (EUC-KR)'],
    ],
  },
  {
    key: 'separator',
    label: 'Separator',
    help: 'The character between the cells of a line.',
    formats: ['text'],
    values: [
      [',', 'Comma'],
      [';', 'Semicolon'],
      ['\t', 'Tab'],
      ['|', 'Bar'],
      [' ', 'Space'],
    ],
  },
  {
    key: 'decimal',
    label: 'Decimal mark',
    help: 'Whether one and a half is 1.5 or 1,5.',
    formats: ['text', 'xlsx', 'parquet', 'arff'],
    asked: { by: ASKING_FOR.decimal },
    values: [
      ['.', 'Point'],
      [',', 'Comma'],
    ],
  },
  {
    key: 'header',
    label: 'Header',
    help: 'Whether the first line names the columns.',
    formats: ['text', 'xlsx'],
    values: [
      [true, 'Yes'],
      [false, 'No'],
    ],
  },
  {
    key: 'dateOrder',
    label: 'Date order',
    help: 'Whether 03/04/2025 is in April or March.',
    formats: ['text', 'xlsx', 'parquet', 'arff'],
    asked: { by: ASKING_FOR.dateOrder },
    values: [
      ['day-first', 'Day first'],
      ['month-first', 'Month first'],
    ],
  },
];

/** Until a file has been opened it counts as text, whose options may be what it needs. */
export const originOf = ({ summary, preview }: DataState): Origin => (summary ?? preview)?.origin ?? { format: 'text' };

export function choicesFor(data: DataState): ImportChoice[] {
  const { format, workbook } = originOf(data);
  const sheet: ImportChoice = {
    key: 'sheet',
    label: 'Sheet',
    help: 'The sheet of the workbook that holds the table.',
    values: workbook?.sheets.map((name) => [name, name]) ?? [],
    formats: ['xlsx'],
    asked: { by: ASKING_FOR.sheet },
  };
  return [sheet, ...IMPORT_CHOICES].filter(({ formats }) => formats.includes(format));
}

/** The option that a message about the file asks to be set, if any. */
export const choiceAskedBy = (message: string, data: DataState): ImportChoice | undefined =>
  choicesFor(data).find(({ asked }) => asked && message.includes(asked.by));

/** An undefined value leaves the option to be worked out again. */
export function withOption(options: ImportOptions, key: keyof ImportOptions, value: unknown): ImportOptions {
  // Where one sheet's table starts says nothing of another's.
  const forgotten = key === 'sheet' && { skipLines: undefined, header: undefined };
  const entries = Object.entries({ ...options, ...forgotten, [key]: value }).filter((entry) => entry[1] !== undefined);
  return Object.fromEntries(entries);
}

export function readOpenTable(options: ImportOptions): void {
  // The result stays in view, to be checked.
  view.tab = 'import';
  void attempt(editImportOptions(options));
}
