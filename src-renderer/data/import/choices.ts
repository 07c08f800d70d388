export interface ImportChoice {
  key: 'encoding' | 'separator' | 'decimal' | 'header' | 'dateOrder';
  label: string;
  help: string;
  /** Each value with its label. */
  values: [string | boolean, string][];
}

export const IMPORT_CHOICES: ImportChoice[] = [
  {
    key: 'encoding',
    label: 'Encoding',
    help: 'Change it if accented letters look wrong.',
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
    values: [
      ['.', 'Point'],
      [',', 'Comma'],
    ],
  },
  {
    key: 'header',
    label: 'Header',
    help: 'Whether the first line names the columns.',
    values: [
      [true, 'Yes'],
      [false, 'No'],
    ],
  },
  {
    key: 'dateOrder',
    label: 'Date order',
    help: 'Whether 03/04/2025 is in April or March.',
    values: [
      ['day-first', 'Day first'],
      ['month-first', 'Month first'],
    ],
  },
];
