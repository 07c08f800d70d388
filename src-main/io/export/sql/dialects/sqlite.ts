import { nested } from '../grouping';
import { commonTables, lastOf } from '../stages';
import { medianOfRows, quotedName, realText, ROW, splicedText, type Dialect } from './dialect';

export const sqlite: Dialect = {
  needs: 'SQLite 3.38, with its math functions',
  mostColumns: 2000,
  types: { number: 'REAL', text: 'TEXT' },
  number: realText,
  text: (value) => splicedText(value, 'char'),
  name: quotedName,
  functions: { least: 'min', greatest: 'max', trim: 'trim', find: 'instr' },
  lowersAllLetters: false,
  right: (text, count) => `substr(${text}, -${count})`,
  hasDigit: (text) => `${text} GLOB '*[0-9]*'`,
  // A cast makes 0 of any text, but a text equals its cast only if all of it is a number.
  asNumber: (text, cell = text) => `CASE WHEN CAST(${cell} AS NUMERIC) = ${cell} THEN CAST(${cell} AS REAL) END`,
  asTime: (text) => `round((julianday(${text}) - 2440587.5) * 86400000)`,
  // Only triggers can raise errors, but that of a bad path quotes the path.
  fail: (message) => `json_extract('0', ' ' || ${message})`,
  median: medianOfRows,

  // There is no LATERAL, but the argument of `json_each` may depend on the row. `quote` keeps every digit.
  query({ table, stages, outputs }) {
    const items = outputs.map(({ column, type }) => `${type === 'text' ? 'json_quote' : 'quote'}(${column})`);
    const columns = outputs.map(({ name }, place) => `answer.value ->> ${place} AS ${quotedName(name)}`);
    return [
      `SELECT ${[`${ROW}.*`, ...columns].join(',\n  ')}`,
      `FROM ${table} AS ${ROW}, json_each((`,
      commonTables(stages, { fence: 'LIMIT -1 OFFSET 0' }),
      `SELECT '[[' || ${nested(items, (some) => `(${some.join(" || ',' || ")})`)} || ']]' FROM ${lastOf(stages)}`,
      ')) AS answer',
    ].join('\n');
  },
};
