import { testSource, type Analysis } from '$shared/analysis';
import { judgedSets, listedColumns, type DiagnosisCalls, type JudgedModel, type JudgedSet } from '$shared/diagnosis';
import { InputError } from '$shared/errors';
import type { GridPage } from '$shared/table';
import { chosenTask, type Chosen } from '../../engine/diagnosis/chosen';
import { curvesTask } from '../../engine/diagnosis/curves';
import type { Evidence } from '../../engine/diagnosis/entries';
import { subgroupsTask } from '../../engine/diagnosis/subgroups';
import { settle, type Run } from '../../engine/run';
import { shelves } from '../../engine/shelf';
import { gridPage } from '../../engine/table/page';
import type { Column, Table } from '../../engine/table/table';
import type { Setup } from '../../engine/validation/study';
import type { AsJob } from '../pool/job';
import { predictionsOf } from '../store/predictions';
import type { Tables } from '../store/tables';
import { readLikeOnPool } from '../tasks/files';

const chosenShelfOf = shelves<Chosen>(2 ** 26);
const testShelfOf = shelves<Table>(2 ** 26);

const PROBABILITY_DECIMALS = 4;

/** Null where the model has not predicted those rows. */
async function evidenceOf(setup: Setup, { recipe }: JudgedModel, set: JudgedSet, run: Run): Promise<Evidence | null> {
  const { folds, test } = await predictionsOf(setup, recipe, run);
  const [parts, data] = set === 'cv' ? [folds, setup.learning] : [test ? [test] : [], setup.test!];
  if (parts.length === 0) return null;
  return { parts, target: data.target, weights: data.weights, classes: setup.study.classes.length };
}

function required(evidence: Evidence | null): Evidence {
  if (!evidence) throw new InputError('This model has not predicted those rows.');
  return evidence;
}

/** The cells of one chosen row that come before the table's own. */
function leadingCells({ columns }: Chosen, place: number, set: JudgedSet, classes: string[]): GridPage[number] {
  const [actual, predicted, measure, split] = columns.map((values) => values[place]);
  const cells = classes.length
    ? [classes[actual], classes[predicted], Number(measure.toFixed(PROBABILITY_DECIMALS))]
    : [actual, predicted, measure];
  return set === 'cv' ? [...cells, split] : cells;
}

export function diagnosisCalls(tables: Tables, asJob: AsJob): DiagnosisCalls {
  /** The named column, or else those that are listed, of the file that the set's rows come from. */
  async function tableOf(setup: Setup, analysis: Analysis, set: JudgedSet, run: Run, name?: string): Promise<Table> {
    const { source, fingerprint, design } = analysis;
    const { table, sink } = await tables.table(source, fingerprint);
    const path = set === 'test' && design.test.kind === 'file' ? design.test.path : null;
    const columns =
      name === undefined
        ? listedColumns(table.columns, setup.study, path !== null)
        : table.columns.filter((column) => column.name === name);
    if (columns.length === 0) throw new InputError(`The table has no column "${name}".`);
    if (path === null) return { rows: table.rows, columns };
    const like = columns.map(({ name, type, levels }) => ({ name, type, levels }));
    return testShelfOf(setup).get(JSON.stringify([name]), async () => {
      const read = await readLikeOnPool(testSource(analysis, path), like, run, sink());
      return read.table;
    });
  }

  const columnOf = async (...place: Required<Parameters<typeof tableOf>>): Promise<Column> =>
    (await tableOf(...place)).columns[0];

  return {
    curves: (name, models, views) =>
      asJob(name, async (job) => {
        const setup = await tables.setup(models[0].analysis, job.strand());
        return settle(
          models.map(async (model) => {
            const run = job.strand(1);
            const answers: Awaited<ReturnType<DiagnosisCalls['curves']>>[number] = views.map(() => null);
            for (const set of judgedSets(setup.study)) {
              const places = [...views.keys()].filter((place) => views[place].set === set);
              const evidence = places.length > 0 && (await evidenceOf(setup, model, set, run));
              if (!evidence) continue;
              const positives = places.map((place) => views[place].positive);
              const curves = await run.spawn(curvesTask, { ...evidence, positives }, 'urgent');
              places.forEach((place, index) => (answers[place] = curves[index]));
            }
            run.finish();
            return answers;
          }),
        );
      }),

    subgroups: (name, models, set, columnName) =>
      asJob(name, async (job) => {
        const [{ analysis }] = models;
        const setup = await tables.setup(analysis, job.strand());
        const column = await columnOf(setup, analysis, set, job.strand(), columnName);
        const grouping = (set === 'cv' ? setup.learning : setup.test)?.grouping;
        const clusters = grouping?.by === 'groups' ? grouping.keys : undefined;
        return settle(
          models.map(async (model) => {
            const run = job.strand(1);
            const evidence = required(await evidenceOf(setup, model, set, run));
            return run.spawn(subgroupsTask, { ...evidence, column, clusters }, 'urgent').finally(() => run.finish());
          }),
        );
      }),

    chosenRows: (name, model, set, choice, { rowStart, rowEnd, columnStart, columnEnd }) =>
      asJob(name, async (job) => {
        const run = job.strand(1);
        const setup = await tables.setup(model.analysis, job.strand());
        const chosen = await chosenShelfOf(setup).get(JSON.stringify([model.recipe, set, choice]), async () => {
          const evidence = required(await evidenceOf(setup, model, set, run));
          const column =
            choice.kind === 'subgroup' ? await columnOf(setup, model.analysis, set, run, choice.column) : undefined;
          return run.spawn(chosenTask, { ...evidence, choice, column }, 'urgent');
        });
        const table = await tableOf(setup, model.analysis, set, run);
        const rows = [...chosen.rows.subarray(rowStart, rowEnd)];
        const cells = rows.map((row, offset) => {
          const leading = leadingCells(chosen, rowStart + offset, set, setup.study.classes);
          const [own] = gridPage(table, {
            rowStart: row,
            rowEnd: row + 1,
            columnStart: columnStart - leading.length,
            columnEnd: columnEnd - leading.length,
          });
          return [...leading.slice(columnStart, columnEnd), ...own];
        });
        return { count: chosen.rows.length, rows, cells };
      }),
  };
}
