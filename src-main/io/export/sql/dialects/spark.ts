import { commonTables, lastOf } from '../stages';
import { nextNode } from '../tree-table';
import { hexOf, ROW, type Dialect, type Walker } from './dialect';

/** Spark fills in `${name}` anywhere in a query, even within quotes, before it parses that. */
const hasVariable = (sql: string): boolean => sql.includes('${');

const text = (value: string): string => `'${value.replaceAll('\\', '\\\\').replace(/['\p{Cc}]|\$(?=\{)/gu, hexOf)}'`;

function name(...parts: string[]): string {
  const quoted = parts.map((part) => `\`${part.replaceAll('`', '``')}\``).join('.');
  return hasVariable(quoted) ? `IDENTIFIER(${text(quoted)})` : quoted;
}

const list = (numbers: number[], type = 'INT'): string => `CAST(split('${numbers.join()}', ',') AS ARRAY<${type}>)`;
const item = (own: string, place: string | number): string => `element_at(${own}, ${place})`;

const walker: Walker = {
  leaves(table, cells, define) {
    const next = nextNode(table, define(`array(${cells.join(', ')})`), list, item, 'DOUBLE');
    const step = `(node, step) -> IF(node < 0, node, ${next})`;
    return `zip_with(${list(table.roots)}, ${list(table.depths)}, (root, depth) -> -aggregate(array_repeat(0, depth), root, ${step}))`;
  },
  lookUp: (leaves, numbers) => `transform(${leaves}, leaf -> ${item(list(numbers, 'DOUBLE'), 'leaf')})`,
  item,
  total: (own, first, count) => `aggregate(slice(${own}, ${first}, ${count}), 0D, (total, part) -> total + part)`,
};

export const spark: Dialect = {
  needs: 'Spark 3.5',
  mostColumns: Infinity,
  types: { number: 'DOUBLE', text: 'STRING' },
  number: (value) => `${value}D`,
  text,
  name,
  functions: { least: 'least', greatest: 'greatest', trim: 'btrim', find: 'instr' },
  lowersAllLetters: true,
  right: (own, count) => `right(${own}, ${count})`,
  hasDigit: (own) => `${own} RLIKE '[0-9]'`,
  asNumber: (own) => `TRY_CAST(${own} AS DOUBLE)`,
  asTime: (own) =>
    `CAST(unix_millis(CAST(IF(${own} RLIKE ':.*[-+Z]', ${own}, IF(length(${own}) = 10, ${own} || ' 00:00:00Z', ${own} || 'Z')) AS TIMESTAMP)) AS DOUBLE)`,
  fail: (message) => `raise_error(${message})`,
  median(votes, half) {
    const sorted = `sort_array(array(${votes.map(({ answer, say }) => `array(${answer}, ${say})`).join(',\n')}))`;
    return `aggregate(${sorted}, array(0D, 0D), (passed, vote) -> IF(passed[1] >= ${half}, passed, array(vote[0], passed[1] + vote[1])))[0]`;
  },
  walker,

  query({ table, stages, outputs }) {
    // An alias has no escapes, but the name of a struct's field is a text.
    const columns = outputs.some((output) => hasVariable(output.name))
      ? [`inline(array(named_struct(${outputs.map((output) => `${text(output.name)}, ${output.column}`).join(', ')})))`]
      : outputs.map((output) => `${output.column} AS ${name(output.name)}`);
    return [
      commonTables(stages, { source: { table, row: `struct(${ROW}.*)` } }),
      `SELECT ${[`${ROW}.*`, ...columns].join(',\n  ')}`,
      `FROM ${lastOf(stages)}`,
    ].join('\n');
  },
};
