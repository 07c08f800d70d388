import { commonTables, lastOf } from '../stages';
import { nextNode } from '../tree-table';
import { quotedName, ROW, splicedText, type Define, type Dialect, type Walker } from './dialect';

/** A list that is written inside a lambda is built anew at every call. That of a subquery is built once. */
const listIn =
  (define: Define) =>
  (numbers: number[], type = 'BIGINT'): string =>
    define(`(SELECT string_split('${numbers.join()}', ',')::${type}[])`);

const walker: Walker = {
  leaves(table, cells, define) {
    const list = listIn(define);
    const next = nextNode(table, define(`[${cells.join(', ')}]`), list, (own, place) => `${own}[${place}]`, 'DOUBLE');
    const step = `lambda node, _: CASE WHEN node < 0 THEN node ELSE ${next} END`;
    // Every tree takes the same number of steps: given lists of unequal length, `list_reduce` mixes up the rows' cells.
    const steps = `range(${Math.max(...new Set(table.depths))})`;
    return `list_transform(${list(table.roots)}, lambda root: -list_reduce(${steps}, ${step}, root))`;
  },
  lookUp: (leaves, numbers, define) =>
    `list_transform(${leaves}, lambda leaf: ${listIn(define)(numbers, 'DOUBLE')}[leaf])`,
  item: (own, place) => `${own}[${place}]`,
  total: (own, first, count) => `list_sum(${own}[${first}:${first + count - 1}])`,
};

export const duckdb: Dialect = {
  needs: 'DuckDB 1.3',
  mostColumns: Infinity,
  types: { number: 'DOUBLE', text: 'VARCHAR' },
  number: (value) => (String(value).includes('e') ? String(value) : `${value}e0`),
  text: (value) => splicedText(value, 'chr'),
  name: quotedName,
  functions: { least: 'least', greatest: 'greatest', trim: 'trim', find: 'instr' },
  lowersAllLetters: true,
  right: (text, count) => `right(${text}, ${count})`,
  hasDigit: (text) => `regexp_matches(${text}, '[0-9]')`,
  asNumber: (text) => `TRY_CAST(${text} AS DOUBLE)`,
  asTime: (text) =>
    `CAST(CASE WHEN regexp_matches(${text}, ':.*[-+Z]') THEN epoch_ms(${text}::TIMESTAMPTZ) ELSE epoch_ms(${text}::TIMESTAMP) END AS DOUBLE)`,
  fail: (message) => `error(${message})`,
  median(votes, half) {
    const sorted = `list_sort([${votes.map(({ answer, say }) => `[${answer}, ${say}]`).join(',\n')}])`;
    return `list_reduce(${sorted}, lambda passed, vote: CASE WHEN passed[2] >= ${half} THEN passed ELSE [vote[1], passed[2] + vote[2]] END)[1]`;
  },
  walker,

  query: ({ table, stages, outputs }) =>
    [
      commonTables(stages, { source: { table, row: ROW } }),
      `SELECT ${[`${ROW}.*`, ...outputs.map(({ name, column }) => `${column} AS ${quotedName(name)}`)].join(',\n  ')}`,
      `FROM ${lastOf(stages)}`,
    ].join('\n'),
};
