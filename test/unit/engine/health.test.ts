import { describe, expect, test } from 'vitest';
import { DEFAULT_DESIGN } from '$shared/analysis';
import { examine } from '../../../src-main/engine/health';
import { chanceOfGap } from '../../../src-main/engine/health/gap';
import { profilesTask } from '../../../src-main/engine/health/profile';
import { samplePlaces } from '../../../src-main/engine/health/sample';
import { scoredShiftTask } from '../../../src-main/engine/health/shift';
import { Random } from '../../../src-main/engine/random';
import { featureOf } from '../../../src-main/engine/table/conform';
import { column, counting, run, setup, tableOf } from './study-support';

const ROWS = 600;
const random = new Random(1, 'health tests');
const normal = () => Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next());
const draw = (make, rows = ROWS) => counting(rows).map((row) => make(row));
const named = (count) => counting(count).map((level) => `L${level}`);
const noise = (count, rows = ROWS) => counting(count).map((place) => column(`noise${place}`, draw(normal, rows)));

const classes = draw(() => random.below(2));
const amounts = draw(() => Math.exp(2 * normal()));
const Y = column('y', classes, ['no', 'yes']);
const AMOUNT = column('y', amounts);

async function check(columns, { design = {}, tested = null, steps = [] } = {}) {
  const table = tableOf(...columns);
  const summary = {
    rows: table.rows,
    columns: columns.map(({ name, type, cells }) => ({
      name,
      type,
      identifier: name === 'id',
      missing: cells.filter(Number.isNaN).length,
      distinct: new Set(cells.filter((cell) => !Number.isNaN(cell))).size,
    })),
  };
  const split = tested && { test: { kind: 'file', path: '' } };
  const whole = { ...DEFAULT_DESIGN, target: 'y', ...split, ...design };
  const made = whole.target ? await setup(table, design, tested && tableOf(...tested)) : null;
  return examine({ summary, steps, design: whole }, made, run);
}

const brief = (findings) => findings.map(({ severity, kind, columns }) => [severity, kind, ...columns].join(' '));
const found = async (...args) => brief(await check(...args));

describe('a column that gives the target away', () => {
  test.each([
    [
      'a number that parts the classes',
      Y,
      column(
        'x',
        draw((row) => classes[row] + random.next()),
      ),
    ],
    [
      'an amount that is zero for one class',
      Y,
      column(
        'x',
        draw((row) => classes[row] * amounts[row]),
      ),
    ],
    [
      'codes in no order',
      Y,
      column(
        'x',
        draw((row) => 2 * random.below(5) + classes[row]),
      ),
    ],
    [
      'many categories',
      Y,
      column(
        'x',
        draw((row) => 2 * random.below(20) + classes[row]),
        named(40),
      ),
    ],
    [
      'a skewed target in other units',
      AMOUNT,
      column(
        'x',
        draw((row) => -Math.log(amounts[row])),
      ),
    ],
  ])('is grave: %s', async (_, target, leak) => {
    expect(await found([target, leak, ...noise(3)])).toEqual(['grave leak x']);
  });

  test('is told where a target of numbers was cut into bands', async () => {
    const band = column(
      'x',
      draw((row) => +(amounts[row] > 1) + +(amounts[row] > 5)),
      named(3),
    );
    expect(await found([AMOUNT, band, ...noise(2)])).toEqual(['warning leak x']);
  });

  test('by being missing', async () => {
    const reason = column(
      'x',
      draw((row) => (classes[row] ? normal() : NaN)),
    );
    expect(await found([Y, reason, ...noise(2)])).toEqual(['grave missingness x']);
  });

  test('is not a strong honest predictor, nor one with a level for almost every row', async () => {
    const strong = column(
      'strong',
      draw((row) => 3.4 * classes[row] + normal()),
    );
    const many = column(
      'many',
      draw(() => random.below(5000)),
      named(5000),
    );
    expect(await found([Y, strong, many])).toEqual([]);
    const close = column(
      'close',
      draw((row) => Math.log(amounts[row]) + 0.55 * normal()),
    );
    expect(await found([AMOUNT, close, many])).toEqual([]);
  });

  test('is not every column of a table whose rows are all repeated', async () => {
    const repeated = [Y, ...noise(3)].map(({ name, cells, levels }) =>
      column(
        name,
        draw((row) => cells[row % 60]),
        levels,
      ),
    );
    expect(await found(repeated)).toEqual(['grave duplicates']);
  });
});

test('a row number is grave where the file is sorted, and a note where it is not', async () => {
  const counter = column('n', counting(ROWS));
  const sorted = column('y', classes.toSorted(), ['no', 'yes']);
  expect(await found([sorted, counter, ...noise(1)])).toEqual(['grave row-number n']);
  expect(await found([Y, counter, ...noise(1)])).toEqual(['note row-number n']);
});

test('identifiers and constant columns need no target, and a flag is not constant', async () => {
  const columns = [
    column('id', counting(ROWS)),
    column(
      'same',
      draw(() => 7),
    ),
    column(
      'flag',
      draw((row) => (row % 2 ? 1 : NaN)),
    ),
  ];
  expect(await found(columns, { design: { target: '' } })).toEqual(['note identifier id', 'note constant same']);
  const roles = [
    { name: 'id', role: 'predictor' },
    { name: 'same', role: 'ignored' },
  ];
  expect(await found(columns, { design: { target: '', roles } })).toEqual(['warning identifier id']);
});

describe('duplicates', () => {
  test('are counted exactly, with missing cells and signed zeros alike', async () => {
    const learning = [
      ...noise(2),
      column(
        'z',
        draw((row) => (row % 2 ? NaN : 0)),
      ),
    ];
    const tested = learning.map(({ name, cells }) =>
      column(
        name,
        draw((row) => (name === 'z' ? -cells[row] : row < 30 ? cells[row] : normal())),
      ),
    );
    const [finding, ...others] = await check([Y, ...learning], { tested: [Y, ...tested] });
    expect([finding.kind, finding.evidence.count, finding.evidence.rows, others]).toEqual(['duplicates', 30, ROWS, []]);
  });

  test('are not hidden by a row number, which the remedy does not compare either', async () => {
    const repeated = noise(3).map(({ name, cells }) =>
      column(
        name,
        draw((row) => cells[row % 400]),
      ),
    );
    const findings = await check([Y, column('n', counting(ROWS)), ...repeated]);
    expect(brief(findings)).toEqual(['grave duplicates', 'note row-number n']);
    expect(findings[0].remedy.step).toEqual({ kind: 'deduplicate', except: ['n'] });
  });

  test('are not rows of a few coarse columns that agree by chance', async () => {
    const coarse = counting(4).map((place) =>
      column(
        `c${place}`,
        draw(() => random.below(5)),
      ),
    );
    expect(await found([Y, ...coarse])).toEqual([]);
  });
});

test('rare classes are merged where that makes enough of them, and otherwise left out', async () => {
  const withRare = (rows) =>
    column(
      'y',
      draw((row) => (row < rows ? 2 + (row % 3) : classes[row])),
      named(5),
    );
  const design = { test: { kind: 'none' } };
  const [merged] = await check([withRare(15), ...noise(1)], { design });
  expect(merged.remedy.step.groups).toEqual([{ into: 'Other', levels: ['L2', 'L3', 'L4'] }]);
  const [dropped] = await check([withRare(2), ...noise(1)], { design });
  expect(dropped.remedy.step.formula).toBe('y not in ("L2", "L3")');
});

test.each([
  ['classes', Y, classes],
  ['numbers', AMOUNT, amounts.map((amount) => amount > 1)],
])('missingness that predicts %s is found, and that at random is not', async (_, target, high) => {
  const telling = column(
    'telling',
    draw((row) => (random.next() < (high[row] ? 0.4 : 0.1) ? NaN : normal())),
  );
  const idle = column(
    'idle',
    draw(() => (random.next() < 0.3 ? NaN : normal())),
  );
  expect(await found([target, telling, idle])).toEqual(['note missingness telling']);
});

describe('test and scored rows', () => {
  const population = (rows, moved) => [
    column(
      'y',
      draw(() => random.below(2), rows),
      ['no', 'yes'],
    ),
    column(
      'higher',
      draw(() => normal() + moved, rows),
    ),
    column(
      'wider',
      draw(() => normal() * (1 + 2 * moved), rows),
    ),
    column(
      'gappy',
      draw(() => (random.next() < 0.4 * moved ? NaN : normal()), rows),
    ),
    column(
      'mix',
      draw(() => random.below(moved ? 4 : 8), rows),
      named(8),
    ),
    ...noise(3, rows),
  ];
  const MOVED = ['gappy', 'higher', 'mix', 'wider'];

  test('are told by column, whatever their targets', async () => {
    const [learning, tested] = [population(ROWS, 0), population(ROWS, 1)];
    const findings = await check(learning, { tested });
    expect(findings.flatMap(({ columns }) => columns).sort()).toEqual(MOVED);
    const relabelled = tested.with(
      0,
      column(
        'y',
        draw((row) => +(tested[1].cells[row] > 1)),
        ['no', 'yes'],
      ),
    );
    expect(await check(learning, { tested: relabelled })).toEqual(findings);
  });

  test('are compared with a model’s profiles', async () => {
    const { learning, columns } = await setup(tableOf(...population(ROWS, 0)));
    const profiles = await run.spawn(profilesTask, learning);
    const shifted = async (rows, moved) => {
      const features = population(rows, moved).slice(1).map(featureOf);
      const findings = await run.spawn(scoredShiftTask, { columns, profiles, features, rows });
      return findings.flatMap((finding) => finding.columns).sort();
    };
    expect([await shifted(ROWS, 1), await shifted(12_000, 0), await shifted(1, 0)]).toEqual([MOVED, [], []]);
  });

  test('raise no alarm for few rows of many columns', async () => {
    const few = (rows) => [column('y', counting(rows, 2), ['no', 'yes']), ...noise(400, rows)];
    expect(await found(few(40), { tested: few(15) })).toEqual([]);
  });

  test('a sample does not fall in step with a table that cycles', () => {
    const months = new Set(samplePlaces(120_000, 1).map((row) => row % 12));
    expect(months.size).toBe(12);
  });
});

test('the chance of a gap is never under that of Fisher’s exact test', () => {
  const choose = (n, k) => (k < 0 || k > n ? 0 : counting(k).reduce((ways, i) => (ways * (n - i)) / (i + 1), 1));
  for (const [ofA, ofB] of [
    [3, 40],
    [15, 25],
  ])
    for (let a = 1; a <= ofA; a++)
      for (let b = 0; b / ofB < a / ofA; b++) {
        const ways = counting(ofA - a + 1).map((more) => choose(ofA, a + more) * choose(ofB, b - more));
        const exact = ways.reduce((sum, own) => sum + own) / choose(ofA + ofB, a + b);
        expect(chanceOfGap(a, ofA, b, ofB)).toBeGreaterThanOrEqual(exact);
      }
});
