import { InputError } from '$shared/errors';
import { SQL_DIALECTS, type SqlDialect } from '$shared/export';
import { counted } from '$shared/format';
import { quoted } from '../../columns/words';
import { outputsOf } from '../portable';
import type { Portable } from '../portable/form';
import { Answers } from './answers';
import type { Dialect, Query } from './dialects/dialect';
import { duckdb } from './dialects/duckdb';
import { postgres } from './dialects/postgres';
import { spark } from './dialects/spark';
import { sqlite } from './dialects/sqlite';
import { Expressions } from './expressions';
import { commentOf } from './stages';

const DIALECTS: Record<SqlDialect, Dialect> = { sqlite, postgres, duckdb, spark };

/** Dots part the names, except within double quotes. */
function partsOf(table: string): string[] {
  const matches = [...`${table.trim()}.`.matchAll(/(?:"((?:[^"]|"")+)"|([^.]+))\./gy)];
  if (matches.map(([match]) => match).join('') !== `${table.trim()}.`)
    throw new InputError('Give the table a name, such as customers or sales.customers.');
  return matches.map(([, inQuotes, bare]) => bare ?? inQuotes.replaceAll('""', '"'));
}

/** One query, which gives each row of the table with its prediction and any probabilities. */
export function toSql(portable: Portable, dialectName: SqlDialect, table: string): string {
  const { learner, target, classes, inputs, scorer } = portable;
  const dialect = DIALECTS[dialectName];
  const names = outputsOf(portable);
  const unwritable = [table, ...names, ...inputs.map(({ name }) => name)].find((name) => name.includes('\0'));
  if (unwritable) throw new InputError(`${quoted(unwritable)} has a NUL character, which no name in SQL can have.`);

  const expressions = new Expressions(portable, dialect);
  const answers = new Answers(portable, expressions);
  const numbers = answers.of(scorer);
  const chosen = classes.length > 0 ? [answers.decided(numbers, scorer.costs, (k) => dialect.text(classes[k]))] : [];
  const outputs: Query['outputs'] = [...chosen, ...numbers].map((sql, place) => ({
    name: names[place],
    column: expressions.stages.define(sql),
    type: place < chosen.length ? 'text' : 'number',
  }));
  const stages = expressions.stages.leadingTo(outputs.map(({ column }) => column));
  const width = Math.max(...stages.map(({ carried, added }) => carried.length + added.length));
  if (width > dialect.mostColumns)
    throw new InputError(
      `This model needs ${counted(width, 'column')} at once, and ${SQL_DIALECTS[dialectName]} allows ${counted(dialect.mostColumns, 'column')}. Use fewer predictors or members, or export it for DuckDB or Spark.`,
    );
  return [
    commentOf(`${learner}, predicting ${target}. Exported by Coppice.`),
    commentOf(`Needs at least ${dialect.needs}.`),
    `${dialect.query({ table: dialect.name(...partsOf(table)), stages, outputs })}\n`,
  ].join('\n');
}
