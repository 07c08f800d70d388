import { rolesOf, type Design } from '$shared/analysis';
import type { Finding } from '$shared/health';
import { columnOf } from '$shared/schemes';
import type { DeduplicateStep, Step } from '$shared/shaping';
import type { TableSummary } from '$shared/table';
import { ranges, settle, type Run } from '../run';
import type { Dataset } from '../table/dataset';
import { enoughRows } from '../validation/class-notices';
import type { Setup } from '../validation/study';
import { columnFindings } from './columns';
import { copiesTask, duplicatesFinding, type Side } from './duplicates';
import { ranked } from './findings';
import { predictorsTask, trialTask, type Suspect } from './predictors';
import { profilesTask } from './profile';
import { classRowsTask, rareClassFinding } from './rare-classes';
import { sampleOf } from './sample';
import { scoredShiftTask } from './shift';

export const HEALTH_TASKS = [trialTask, predictorsTask, copiesTask, classRowsTask, profilesTask, scoredShiftTask];

/** Tasks are short, and start only on a thread that has nothing else to do, so that no fit waits for long. */
const CELLS_IN_A_TASK = 2 ** 17;

interface Examination {
  summary: TableSummary;
  steps: Step[];
  design: Design;
}

async function ofPredictors({ summary, design }: Examination, setup: Setup, run: Run): Promise<Finding[]> {
  const { learning, test, target, columns } = setup;
  const trial = await run.spawn(trialTask, { learning, target }, 'spare');
  // Identifiers and the time column are bound to count the rows, and to differ in new ones.
  const known = new Set([
    ...summary.columns.flatMap(({ name, identifier }) => (identifier ? name : [])),
    columnOf(design.scheme),
  ]);
  // Rows that were held out at random are of the same population.
  const compared = design.test.kind === 'file' || design.scheme.kind === 'time' ? test : null;
  const suspects = columns.map((column, place): Suspect => {
    const tested = known.has(column.name) ? undefined : compared?.features[place];
    return { column, feature: learning.features[place], tested };
  });
  const testRows = sampleOf(compared?.rows ?? new Int32Array(0), columns.length);
  const parts = ranges(columns.length, (columns.length * trial.rows.length) / CELLS_IN_A_TASK);
  const found = await settle(
    parts.map(([start, end]) =>
      run.spawn(
        predictorsTask,
        { trial, suspects: suspects.slice(start, end), testRows, columns: columns.length },
        'spare',
      ),
    ),
  );
  return found
    .flat()
    .filter(
      ({ kind, severity, columns: [name] }) => !(kind === 'row-number' && severity === 'note' && known.has(name)),
    );
}

/** The `counters` would tell every row apart, so they are not compared. */
async function ofCopies(
  { summary, steps, design }: Examination,
  setup: Setup,
  counters: Set<string>,
  run: Run,
): Promise<Finding[]> {
  const sideOf = ({ features, rows }: Dataset): Side => ({
    features: features.filter((_, place) => !counters.has(setup.columns[place].name)),
    rows,
  });
  const [learning, test] = [sideOf(setup.learning), setup.test && sideOf(setup.test)];
  // Without test rows, copies are sought across a random split, which a scheme of groups or times does not make.
  if (learning.features.length === 0 || (!test && setup.learning.grouping)) return [];
  const copies = await run.spawn(copiesTask, { learning, test }, 'spare');
  if (!copies) return [];
  const roles = rolesOf(summary.columns, design);
  const except = summary.columns
    .map(({ name }) => name)
    .filter((name, place) => roles[place] === 'ignored' || counters.has(name));
  const isDone = steps.some(
    (step) => step.kind === 'deduplicate' && except.every((name) => step.except.includes(name)),
  );
  const step: DeduplicateStep = { kind: 'deduplicate', except };
  return [duplicatesFinding(copies, design.test, isDone ? null : step)];
}

async function ofClasses({ summary }: Examination, { learning, target, study }: Setup, run: Run): Promise<Finding[]> {
  if (learning.classes === 0) return [];
  const counts = await run.spawn(classRowsTask, learning, 'spare');
  const { type } = summary.columns.find(({ name }) => name === target.name)!;
  return rareClassFinding({ ...target, type }, counts, enoughRows(study.scheme, study.splitRows.length));
}

/** Gravest first. Without a setup, as before a target is picked, only the columns' summaries are looked at. */
export async function examine(examination: Examination, setup: Setup | null, run: Run): Promise<Finding[]> {
  const summarised = columnFindings(examination.summary, examination.design);
  if (!setup) return ranked(summarised);
  const found = (await settle([ofPredictors(examination, setup, run), ofClasses(examination, setup, run)])).flat();
  const counters = new Set(found.flatMap(({ kind, columns }) => (kind === 'row-number' ? columns : [])));
  return ranked([
    ...found,
    ...(await ofCopies(examination, setup, counters, run)),
    ...summarised.filter(({ columns }) => !counters.has(columns[0])),
  ]);
}
