import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DEFAULT_DESIGN, rolesOf } from '$shared/analysis';
import { mergeStep, nameInFormula } from '$shared/shaping';
import { spellingKey } from '../../../src-main/engine/shaping/alike';
import { replayFor, replayTask } from '../../../src-main/engine/shaping/replay';
import { shape } from '../../../src-main/engine/shaping/shape';
import { tryFormula } from '../../../src-main/engine/shaping/trial';
import { summariseColumn } from '../../../src-main/engine/table/summary';
import { BLOCK_ROWS, cellAt, toBlocks } from '../../../src-main/engine/table/table';
import { readTableLike } from '../../../src-main/io/import/read-table';
import { cellsOf, fileOf, read } from '../io/support';
import { quietContext } from '../support';

const PEOPLE = `x,Lot Area,home,born,size
2,100,rent,2024-01-31,small
-3,,owner,2023-12-25 18:30,large
,50,NA,,medium
0,-999,Rent,2000-02-29,small
`;
const people = await read(PEOPLE);
const formula = (text, name = 'new') => ({ kind: 'formula', name, formula: text });
const filter = (text) => ({ kind: 'filter', formula: text });
const bySize = { kind: 'order', column: 'size', levels: ['small', 'medium', 'large'] };
const shaped = (steps, { table, summary } = people, context = quietContext) =>
  shape({ table, summary, steps }, context);
const columnOf = ({ table }, name) =>
  cellsOf({ ...table, columns: table.columns.filter((own) => own.name === name) }).flat();
const trial = (step) => tryFormula({ table: people.table, before: [bySize], step }, quietContext);

describe('formulas', () => {
  test.each([
    ['1 + 2 * x', [5, -5, null, 1]],
    ['=[Lot Area] / X', [50, null, null, null]],
    ['-x^2 + (-x)^2 * 2^-1', [-2, -4.5, null, 0]],
    ['2^3^2 + x^0', [513, 513, null, 513]],
    ['log(x) + ln(1) + sqrt(`Lot Area`)', [10 + Math.LN2, null, null, null]],
    ['round(1.005, 2) + round(-2.5) + round(1250, -2) + mod(x, 2)', [1298.01, 1299.01, null, 1298.01]],
    ['max(x, 0, -1) + ifMissing([Lot Area], x, 7)', [102, -3, null, -999]],
    ['x > 0 or [Lot Area] = 50', [1, null, 1, 0]],
    ['x > 0 AND [Lot Area] <> 50', [1, 0, 0, 0]],
    ['not x = 2 and not isMissing([Lot Area])', [0, 0, null, 1]],
    ['OR(x = 2, x = 0)', [1, 0, null, 1]],
    ['home = “rent”', [1, 0, null, 0]],
    [`home not in ("rent", 'Rent')`, [0, 1, null, 0]],
    ['contains(home, "EN") + length(home)', [5, 5, null, 5]],
    ['lower(left(home, 2))', ['re', 'ow', null, 're']],
    ['if(x > 0, "up", x < 0, home, missing)', ['up', 'owner', null, null]],
    ['ifMissing(home, "none")', ['rent', 'owner', 'none', 'Rent']],
    ['size >= "medium"', [0, 1, 1, 0]],
    ['year(born) * 100 + month(born) + day(born) / 100', [202401.31, 202312.25, null, 200002.29]],
    ['weekday(born) * 1000 + quarter(born) * 100 + hour(born)', [3100, 1418, null, 2100]],
    ['floor("2024-02-01" - born)', [1, 37, null, 8738]],
    ['born + 1 >= "2024-02-01"', [1, 0, null, 0]],
    ['born + 1e15', [null, null, null, null]],
  ])('%s', (text, expected) => {
    const result = shaped([bySize, formula(text)]);
    expect(result.summary.steps[1].error).toBeUndefined();
    expect(columnOf(result, 'new')).toEqual(
      expected.map((cell) => (typeof cell === 'number' ? expect.closeTo(cell, 9) : cell)),
    );
  });

  test.each([
    ['x + Lot Area', 'Area', /brackets/],
    ['1 + LotArea', 'LotArea', /Did you mean \[Lot Area\]/],
    ['home = rent', 'rent', /in quotes/],
    ['2 * home', 'home', /category or text, where a number/],
    ['x = 1 or 2', '2', /condition is needed/],
    ['1 < x < 5', '1 < x < 5', /range/],
    ['home > "a"', 'home', /no order/],
    ['size > "huge"', '"huge"', /not a level/],
    ['born > "2023-02-30"', '"2023-02-30"', /2024-01-31/],
    ['x = missing', 'missing', /isMissing/],
    ['1 + if(x > 1, 2)', 'if(x > 1, 2)', /Write this as/],
    ['constructor(x)', 'constructor(x)', /no function/],
    ['x * 1,5', '5', /decimals/],
    ['x + [Lot', '[Lot', /closing/],
    ['(x + 1', '', /closing/],
    ['x % 2', '%', /not expected/],
  ])('%s is refused at the place', (text, place, reason) => {
    const { error, start, end } = trial(formula(text));
    expect(error).toMatch(reason);
    expect(text.slice(start, end)).toBe(place);
  });

  test('any name can be written, and a mistyped level is pointed out', async () => {
    for (const name of ['__proto__', 'a]b', 'Sepal.Length', 'not', '1st', 'größe', 'this', 'missing', 'a-b'])
      expect(columnOf(shaped([formula('x', name), formula(`${nameInFormula(name)} * 2`)]), 'new'), name).toEqual([
        4,
        -6,
        null,
        0,
      ]);
    expect(trial(filter('home != "Owner"'))).toMatchObject({
      kept: 3,
      missing: 1,
      notes: [expect.stringMatching(/mean "owner"/)],
    });
  });

  test('random arithmetic agrees with a row-by-row evaluation', () => {
    const rules = { '+': (a, b) => a + b, '-': (a, b) => a - b, '*': (a, b) => a * b, '/': (a, b) => a / b };
    const { tree } = fc.letrec((tie) => ({
      tree: fc.oneof(
        { maxDepth: 5 },
        fc.constantFrom('x', 1, 2.5),
        fc.tuple(tie('tree'), fc.constantFrom(...'+-*/'), tie('tree')),
      ),
    }));
    const rank = (node) => (Array.isArray(node) ? +'*/'.includes(node[1]) : 2);
    const written = (node, least = 0) =>
      rank(node) < least
        ? `(${written(node)})`
        : rank(node) === 2
          ? `${node}`
          : written(node[0], rank(node)) + node[1] + written(node[2], rank(node) + 1);
    const finite = (value) => (Number.isFinite(value) ? value + 0 : NaN);
    const valueOf = (node, x) =>
      rank(node) < 2 ? finite(rules[node[1]](valueOf(node[0], x), valueOf(node[2], x))) : node === 'x' ? x : node;
    const agrees = (node) =>
      void expect(columnOf(shaped([formula(written(node))]), 'new').map((cell) => cell ?? NaN)).toEqual(
        [2, -3, NaN, 0].map((x) => valueOf(node, x)),
      );
    fc.assert(fc.property(tree, agrees), { seed: 1, numRuns: 100 });
  });

  test('any run of tokens gives a result or a message', () => {
    const tokens =
      'x home born size missing true 1 "a" "" ( ) ( ) [ ] , + - ^ = < ? : ! . ; not and or in if( min( left( not( in( ifMissing('.split(
        ' ',
      );
    const answers = (parts) => void expect(trial(formula(parts.join(' ')))).toBeDefined();
    fc.assert(fc.property(fc.array(fc.constantFrom(...tokens), { maxLength: 7 }), answers), { seed: 1, numRuns: 500 });
    for (const text of ['('.repeat(3999), `${'-'.repeat(3990)}x`, `${'x+'.repeat(1990)}x`]) answers([text]);
  });
});

describe('steps', () => {
  test('apply in order, and one that fails is passed over', () => {
    const result = shaped([
      { kind: 'missing', column: 'Lot Area', values: ['-999'] },
      mergeStep('home', ['Rent'], 'rent'),
      formula('gone + 1'),
      filter('x > 100'),
      filter('home = "rent"'),
    ]);
    expect(result.summary.steps.map(({ outcome, error }) => error ?? outcome)).toEqual([
      '1 cell made missing',
      '2 levels',
      expect.stringMatching(/no column "gone"/),
      'It would leave no rows.',
      '2 rows removed, 1 of them for a missing value',
    ]);
    expect(columnOf(result, 'Lot Area')).toEqual([100, null]);
    expect(result.summary.columns[2].levels).toEqual([{ name: 'rent', rows: 2 }]);
    expect(people.summary.alike).toHaveLength(1);
    expect(result.summary.alike).toBeUndefined();
  });

  test('filters and duplicates span blocks, whatever the memory', () => {
    const rows = 2 * BLOCK_ROWS + 77;
    const rules = {
      id: (row) => row,
      a: (row) => (row * 7919) % 100_003,
      b: (row) => (row % 2 ? NaN : row < 9 ? -0 : 0),
    };
    const columns = Object.entries(rules).map(([name, rule]) => ({
      name,
      type: 'numeric',
      levels: [],
      blocks: toBlocks(Float64Array.from({ length: rows }, (_, row) => rule(row % 110_000))),
    }));
    const summary = { rows, notices: [], columns: columns.map((column) => summariseColumn(column)) };
    const seen = new Set();
    const expected = [];
    for (let row = 0; row < rows; row++) {
      const [a, b] = [rules.a(row % 110_000), rules.b(row % 110_000)];
      if (a % 10 !== 0 && seen.size < seen.add(`${a} ${b}`).size) expected.push(row % 110_000);
    }
    for (const memory of [Infinity, 2e6]) {
      const steps = [filter('mod(a, 10) != 0'), { kind: 'deduplicate', except: ['id'] }];
      const { table } = shaped(steps, { table: { rows, columns }, summary }, { ...quietContext, memory });
      expect(table.rows).toBe(expected.length);
      expect(expected.findIndex((id, row) => cellAt(table.columns[0].blocks, row) !== id)).toBe(-1);
    }
  });

  test('columns that a formula ties to the target do not predict unasked', () => {
    const { columns } = shaped([
      formula('x * 2', 'twice'),
      formula('twice + 1', 'more'),
      formula('x + 1', 'sibling'),
    ]).summary;
    const roles = (target, names) => {
      const all = rolesOf(columns, {
        ...DEFAULT_DESIGN,
        target,
        roles: names.map((name) => ({ name, role: 'predictor' })),
      });
      return [all[0], ...all.slice(5)];
    };
    expect(roles('x', ['more'])).toEqual(['target', 'ignored', 'ignored', 'ignored']);
    expect(roles('twice', [])).toEqual(['ignored', 'target', 'ignored', 'ignored']);
    expect(roles('twice', ['sibling', 'more'])).toEqual(['ignored', 'target', 'ignored', 'predictor']);
  });

  test('a replay needs only the sources, and gives an unseen level no rank', async () => {
    const { table, summary } = shaped([
      bySize,
      formula('size > "small"', 'big'),
      mergeStep('home', ['Rent'], 'rent'),
      filter('x != 0'),
      formula('year(born)'),
    ]);
    const wanted = table.columns.filter(({ name }) => name === 'home' || name === 'big');
    const replay = replayFor(wanted, people.table.columns, summary.steps);
    expect(replay.inputs.map(({ name }) => name)).toEqual(['home', 'size']);
    const source = { path: fileOf('size,home\nmedium,RENT\nvast,Rent\nsmall,boat\n'), options: {} };
    const other = await readTableLike(source, replay.inputs, () => {});
    const replayed = await replayTask.run({ table: other.table, replay, wanted }, quietContext);
    expect(cellsOf(replayed)).toEqual([
      ['rent', 1],
      ['rent', null],
      ['boat', 0],
    ]);
    expect(replayed.columns[0].levels).toEqual([...wanted[0].levels, 'boat']);
  });
});

test('spellings of one level are told from different levels', () => {
  const same =
    'New York|new-york|NewYork|NEW  YORK|new_york;U.S.|US|ＵＳ;St. John’s|st johns;<=50K|<=50K.|<= 50k;1-5|1 – 5;A+|a +;Type 1|type-1';
  for (const group of same.split(';')) expect(new Set(group.split('|').map(spellingKey)).size, group).toBe(1);
  const different =
    'A+|A-|A|A*|A- x|A x|<=50K|>50K|50K|1.5|15|1-5|1 5|1,5|1/5|-15|.15|C|C#|C++|m²|m2|+|-|.|(15)|$15|15%|x -1|x 1|[1,5)|(1,5]|é|e'.split(
      '|',
    );
  expect(new Set(different.map(spellingKey)).size).toBe(different.length);
});
