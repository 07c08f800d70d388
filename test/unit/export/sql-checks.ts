// What every SQL engine has to do. An engine is `(table, query) => ({ names, rows })`, and loads the table first.
import { expect, test } from 'vitest';
import { outputsOf, portableOf } from '../../../src-main/io/export/portable';
import { toSql } from '../../../src-main/io/export/sql';
import { CASES, expectSame, prepared } from './cases';

/** Runs a model's query over the rows, and returns the answers in their order. */
export async function scoredBy(engine, dialect, { model, columns, rows }, name = 'data') {
  const portable = portableOf(model);
  const table = {
    name,
    columns: [{ name: 'v1', type: 'integer' }, ...columns],
    rows: rows.map((cells, row) => [row, ...cells]),
  };
  const result = await engine(table, toSql(portable, dialect, name));
  expect(result.names).toEqual([...table.columns.map((column) => column.name), ...outputsOf(portable)]);
  return result.rows
    .toSorted((a, b) => a[0] - b[0])
    .map((cells) => cells.slice(table.columns.length))
    .map(([prediction, ...probabilities]) => ({
      prediction: model.task === 'regression' ? Number(prediction ?? NaN) : prediction,
      probabilities: probabilities.map((probability) => Number(probability ?? NaN)),
    }));
}

const asTexts = (columns) => columns.map(({ name }) => ({ name, type: 'text' }));
const linearCase = () => prepared(CASES.find(({ kind }) => kind === 'lda'));

export function checkDialect(dialect, engine) {
  test.each(CASES)('$name', async (testCase) => {
    const own = await prepared(testCase);
    expectSame(await scoredBy(engine, dialect, own), own.expected);
  });

  test('a table of texts with an odd name, and words for missing numbers and dates', async () => {
    const { model, columns, rows, expected } = await linearCase();
    const texts = rows.map((cells, row) => cells.map((cell) => String(cell ?? ['', 'NA', ' ', 'NaN'][row % 4])));
    const own = { model, columns: asTexts(columns), rows: texts };
    expectSame(await scoredBy(engine, dialect, own, 'a "b\'; --'), expected);
  });

  test('a date with an offset, or with no time, and a category kept as a number', async () => {
    const { model, columns, rows } = await linearCase();
    const answers = (zone, type, dates) => {
      const typed = asTexts(columns).with(5, { name: 'zone', type });
      const own = dates.map((date) =>
        rows[0]
          .map((cell) => cell && String(cell))
          .with(5, zone)
          .with(6, date),
      );
      return scoredBy(engine, dialect, { model, columns: typed, rows: own });
    };
    expectSame(
      await answers(3, 'number', ['2020-06-01T02:30:00+02:00', '2020-06-01', '2020-06-01T07:00:00Z']),
      await answers('3', 'text', ['2020-06-01 00:30:00', '2020-06-01 00:00:00', '2020-06-01 07:00:00']),
    );
  });

  test.each([
    [2, '1,200', 'income is not a plain number: 1,200'],
    [6, '01/02/2024', 'when is not a plain date: 01/02/2024'],
  ])('a cell that the engine would misread stops the query: %#', async (place, cell, message) => {
    const { model, columns } = await linearCase();
    const own = { model, columns: asTexts(columns), rows: [columns.map(() => '').with(place, cell)] };
    await expect(scoredBy(engine, dialect, own)).rejects.toThrow(message);
  });
}
