import type { JudgedModel } from '$shared/diagnosis';
import { InputError } from '$shared/errors';
import { formatFixed } from '$shared/format';
import { predictedClass } from '$shared/predicted-class';
import { DRAWS, type Basis, type Cell, type ReasonsCalls, type ReasonsView } from '$shared/reasons';
import { measureBackground, referencesTask, type Background } from '../../engine/explain/reasons/background';
import { explainTask, type Contributions } from '../../engine/explain/reasons/explain';
import { methodsOf, partOf, scoreScaleOf } from '../../engine/explain/reasons/parts';
import { pathTask } from '../../engine/explain/reasons/path';
import { recipeKey } from '../../engine/learners';
import { sharedArray } from '../../engine/memory';
import type { Predictor } from '../../engine/model/model';
import { predictTask } from '../../engine/model/predict';
import { Random } from '../../engine/random';
import { ranges, type Run } from '../../engine/run';
import { shelves } from '../../engine/shelf';
import { outputsOf } from '../../engine/table/dataset';
import { gridPage } from '../../engine/table/page';
import { drawnRows } from '../../engine/table/sample';
import type { Setup } from '../../engine/validation/study';
import type { AsJob, Job } from '../pool/job';
import { finalFitIn } from '../store/fits';
import type { Tables } from '../store/tables';

const QUICK = { milliseconds: 1100, rows: 500, draws: DRAWS.usual, summaryDraws: 4 };
const THOROUGH = { milliseconds: 12_000, rows: 2000, draws: 16 * DRAWS.usual, summaryDraws: 16 };
/** The cost of a draw grows with the columns, so beyond this many a summary takes fewer draws. */
const MANY_COLUMNS = 100;
/** If all rows of a summary had the same few references, they would all be off in the same way. */
const SUMMARY_REFERENCES = 128;
/** On each thread. Reading a large forest takes longer than sending this many rows through it. */
const FIRST_EXACT_ROWS = 24;
const SWARMS = 15;

const shelfOf = shelves<Background>(2 ** 26);

interface Subject {
  setup: Setup;
  predictor: Predictor;
  background: Background;
  sampled: boolean;
  run: Run;
  /** By `performance.now`: when the model was at hand. */
  started: number;
}

async function referencesOf({ setup, sampled, run }: Subject, count: number): Promise<Float64Array[]> {
  return sampled ? run.spawn(referencesTask, { data: setup.learning, count, seed: setup.seed }, 'urgent') : [];
}

function explainRows(
  subject: Subject,
  rows: Int32Array,
  view: ReasonsView,
  references: Float64Array[],
  draws?: number,
): Promise<Contributions> {
  const { setup, predictor, background, run } = subject;
  const { seed, learning } = setup;
  const classes = rows.map(() => view.output);
  const asked = { features: learning.features, rows, classes, scale: view.scale };
  return run.spawn(explainTask, { predictor, background, references, draws, seed, ...asked }, 'urgent');
}

function basisOf(
  { predictor, background, sampled }: Subject,
  view: ReasonsView,
  draws: number,
): Omit<Basis, 'improvable'> {
  const part = partOf(predictor);
  const scoreScale = scoreScaleOf(part);
  return {
    output: view.output,
    methods: methodsOf(part),
    scoreScale,
    onScores: scoreScale !== null && view.scale === 'score',
    draws: sampled ? draws : 0,
    backgroundRows: background.rows,
  };
}

function cellsOf({ columns, learning }: Setup, row: number, places = [...columns.keys()]): Cell[] {
  const table = {
    rows: row + 1,
    columns: places.map((at) => ({ ...columns[at], blocks: learning.features[at].blocks })),
  };
  return gridPage(table, { rowStart: row, rowEnd: row + 1, columnStart: 0, columnEnd: places.length })[0];
}

async function likeliestClass({ setup, predictor, run }: Subject, row: number): Promise<number> {
  const out = sharedArray('f64', outputsOf(setup.learning));
  await run.spawn(
    predictTask,
    { predictor, features: setup.learning.features, rows: Int32Array.of(row), out },
    'urgent',
  );
  return predictedClass(out, 0, out.length, predictor.costs);
}

/** Explains more and more learning rows, in a random order, for as long as the last round's pace allows. */
async function explainMany(
  subject: Subject,
  view: ReasonsView,
  draws: number,
): Promise<{ rows: number[]; parts: Contributions[] }> {
  const { setup, run, sampled, started } = subject;
  const limits = view.thorough ? THOROUGH : QUICK;
  const random = new Random(setup.seed, 'summary');
  const waiting = random.shuffle(drawnRows(setup.learning.rows, limits.rows, random).slice());
  const references = await referencesOf(subject, SUMMARY_REFERENCES);
  const [rows, parts]: [number[], Contributions[]] = [[], []];
  for (
    let count = run.threads * (sampled ? 1 : FIRST_EXACT_ROWS);
    count >= run.threads && rows.length < waiting.length;
  ) {
    const began = performance.now();
    const round = waiting.slice(rows.length, rows.length + count).sort();
    const shares = ranges(round.length, run.threads).map(([start, end]) => round.slice(start, end));
    parts.push(...(await Promise.all(shares.map((share) => explainRows(subject, share, view, references, draws)))));
    rows.push(...round);
    const now = performance.now();
    count = Math.floor((count * (started + limits.milliseconds - now)) / (now - began));
    count = Math.min(count, waiting.length);
  }
  return { rows, parts };
}

export function reasonsCalls(tables: Tables, asJob: AsJob): ReasonsCalls {
  async function subjectOf(job: Job, { analysis, recipe }: JudgedModel, output: number, row = 0): Promise<Subject> {
    const { table } = await tables.table(analysis.source, analysis.fingerprint);
    if (row >= table.rows) throw new InputError(`The table’s last row is ${formatFixed(table.rows, 0)}.`);
    const setup = await tables.setup(analysis, job.strand());
    if (output >= outputsOf(setup.learning)) throw new InputError('The model has not learned that class.');
    const { predictor } = await finalFitIn(job, setup, recipe);
    const [started, run] = [performance.now(), job.strand(1)];
    const background = await shelfOf(setup.learning).get(recipeKey(recipe), () =>
      measureBackground(predictor, setup.learning, setup.seed, run),
    );
    return { setup, predictor, background, run, started, sampled: methodsOf(partOf(predictor)).includes('sampled') };
  }

  return {
    rowReasons: (name, model, row, wanted) =>
      asJob(name, async (job) => {
        const subject = await subjectOf(job, model, wanted.output ?? 0, row);
        const { setup, sampled, started } = subject;
        const view = { ...wanted, output: wanted.output ?? (await likeliestClass(subject, row)) };
        const limits = view.thorough ? THOROUGH : QUICK;
        for (let draws = DRAWS.min; ; draws *= 4) {
          const began = performance.now();
          const found = await explainRows(subject, Int32Array.of(row), view, await referencesOf(subject, draws));
          const now = performance.now();
          if (sampled && draws < limits.draws && now + 4 * (now - began) < started + limits.milliseconds) continue;
          return {
            ...basisOf(subject, view, draws),
            improvable: sampled && !view.thorough,
            row,
            base: found.bases[0],
            total: found.totals[0],
            types: setup.columns.map(({ type }) => type),
            cells: cellsOf(setup, row),
            values: [...found.values],
            errors: found.errors ? [...found.errors] : null,
          };
        }
      }),

    reasonsSummary: (name, model, view) =>
      asJob(name, async (job) => {
        const subject = await subjectOf(job, model, view.output);
        const { setup, sampled } = subject;
        const { columns } = setup;
        const { summaryDraws } = view.thorough ? THOROUGH : QUICK;
        const draws = columns.length > MANY_COLUMNS ? Math.max(DRAWS.min, summaryDraws / 4) : summaryDraws;
        const { rows, parts } = await explainMany(subject, view, draws);
        const byColumn = columns.map((_, column) =>
          parts.flatMap(({ bases, values }) => Array.from(bases, (_, row) => values[row * columns.length + column])),
        );
        const sizes = byColumn.map((values) => values.reduce((sum, value) => sum + Math.abs(value), 0) / rows.length);
        const leading = [...sizes.keys()]
          .filter((column) => sizes[column] > 0)
          .sort((a, b) => sizes[b] - sizes[a])
          .slice(0, SWARMS);
        const cells = rows.map((row) => cellsOf(setup, row, leading));
        return {
          ...basisOf(subject, view, draws),
          improvable: !view.thorough && (sampled || rows.length < setup.learning.rows.length),
          rows: rows.length,
          sizes,
          swarms: leading.map((column, place) => ({
            column,
            type: columns[column].type,
            order: columns[column].type === 'ordinal' ? columns[column].levels : [],
            cells: cells.map((own) => own[place]),
            values: byColumn[column],
          })),
        };
      }),

    treePath: (name, model, row, output, tree) =>
      asJob(name, async (job) => {
        const { setup, predictor, background, run } = await subjectOf(job, model, output, row);
        const { columns, learning } = setup;
        const wanted = { predictor, background, features: learning.features, columns, row, output, tree };
        return run.spawn(pathTask, wanted, 'urgent');
      }),
  };
}
