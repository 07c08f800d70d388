import { commonTables, lastOf } from '../stages';
import { nextNode } from '../tree-table';
import { hexOf, medianOfRows, quotedName, ROW, type Dialect, type Walker } from './dialect';

const list = (numbers: number[], type = 'int'): string => `('{${numbers.join()}}'::${type}[])`;

const walker: Walker = {
  leaves(table, cells, define) {
    const row = define(`ARRAY[${cells.join(', ')}]`);
    const next = nextNode(table, row, list, (own, place) => `${own}[${place}]`, 'float8');
    return [
      'ARRAY(WITH RECURSIVE walk(node, tree) AS (',
      `SELECT * FROM unnest(${list(table.roots)}) WITH ORDINALITY`,
      `UNION ALL SELECT ${next}, tree FROM walk WHERE node > 0`,
      ') SELECT -node FROM walk WHERE node < 0 ORDER BY tree)',
    ].join('\n');
  },
  lookUp: (leaves, numbers) =>
    `ARRAY(SELECT ${list(numbers, 'float8')}[leaf] FROM unnest(${leaves}) WITH ORDINALITY AS reached(leaf, tree) ORDER BY tree)`,
  item: (own, place) => `${own}[${place}]`,
  total: (own, first, count) => `(SELECT sum(part) FROM unnest(${own}[${first}:${first + count - 1}]) AS part)`,
};

export const postgres: Dialect = {
  needs: 'PostgreSQL 12',
  mostColumns: 1600,
  types: { number: 'float8', text: 'text' },
  number: (value) => `${value}::float8`,
  // What a backslash means in a plain string depends on a setting.
  text(value) {
    const escaped = value.replace(/[\\\p{Cc}]/gu, hexOf);
    return `${escaped === value ? '' : 'E'}'${escaped.replaceAll("'", "''")}'`;
  },
  name: quotedName,
  functions: { least: 'least', greatest: 'greatest', trim: 'btrim', find: 'strpos' },
  lowersAllLetters: false,
  right: (text, count) => `right(${text}, ${count})`,
  hasDigit: (text) => `${text} ~ '[0-9]'`,
  asNumber: (text) =>
    `CASE WHEN ${text} ~ '^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *$' THEN ${text}::float8 END`,
  asTime: (text) =>
    `round(1000 * CASE WHEN ${text} ~ ':.*[-+Z]' THEN date_part('epoch', ${text}::timestamptz) ELSE date_part('epoch', ${text}::timestamp) END)`,
  fail: (message) => `(${message})::float8`,
  median: medianOfRows,
  walker,

  query: ({ table, stages, outputs }) =>
    [
      `SELECT ${ROW}.*, answer.*`,
      `FROM ${table} AS ${ROW} CROSS JOIN LATERAL (`,
      commonTables(stages, { fence: 'OFFSET 0' }),
      `SELECT ${outputs.map(({ name, column }) => `${column} AS ${quotedName(name)}`).join(',\n  ')}`,
      `FROM ${lastOf(stages)}`,
      ') AS answer',
    ].join('\n'),
};
