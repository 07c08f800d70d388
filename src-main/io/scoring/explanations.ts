import { InputError } from '$shared/errors';
import { counted, formatDate, someOf } from '$shared/format';
import type { Explained, ExplainOptions } from '$shared/reasons';
import type { AddedCell, ModelOutline } from '$shared/scoring';
import type { ColumnInfo, Notice } from '$shared/table';
import { referencesTask } from '../../engine/explain/reasons/background';
import { explain, type Question } from '../../engine/explain/reasons/explain';
import { methodsOf, partOf, scoreScaleOf } from '../../engine/explain/reasons/parts';
import { sequence } from '../../engine/memory';
import type { Model } from '../../engine/model/model';
import type { Run, TaskContext } from '../../engine/run';
import type { Feature } from '../../engine/table/dataset';
import { cellAt } from '../../engine/table/table';

/** Fewer rows than this say little of what is usual. */
const FEW_ROWS = 30;
/** A contribution of this share of the base is no reason, but what rounding has left of none. */
const ROUNDING = 1e-12;

/** How the rows of a file are explained. Without an `output`, it is each row's predicted class. */
export interface Explaining extends Pick<Question, 'background' | 'references' | 'seed' | 'scale'> {
  output: number | null;
  columns: ColumnInfo[];
  /** How many of the largest contributions are written. Without it, all are. */
  top?: number;
}

const UNEXPLAINED = 'The model was saved without what explaining needs. Train it again.';

function outputOf({ task, target }: Model, className?: string): number | null {
  if (task === 'regression') {
    if (className === undefined) return 0;
    throw new InputError(`The model predicts "${target.name}" as a number, so it has no class "${className}".`);
  }
  if (className === undefined) return target.levels.length === 2 ? 1 : null;
  if (target.levels.includes(className)) return target.levels.indexOf(className);
  throw new InputError(`The model has no class "${className}". Its classes are ${someOf(target.levels, 10)}.`);
}

/** Checks what is asked of a model, before any rows are read. */
export function explainedOf(model: Model, { className, scale, draws, background }: ExplainOptions): Explained {
  if (!model.background) throw new InputError(UNEXPLAINED);
  const part = partOf(model.predictor);
  const [methods, scoreScale, output] = [methodsOf(part), scoreScaleOf(part), outputOf(model, className)];
  if (scale === 'score' && !scoreScale)
    throw new InputError('This model has no log-odds or logarithm to explain. Explain its predictions instead.');
  if (background !== undefined && !methods.includes('sampled'))
    throw new InputError('This model is explained exactly, against its learning rows, so it takes no background file.');
  const ofClasses = model.task === 'classification';
  return {
    methods,
    scoreScale,
    onScores: scale === 'score',
    draws: methods.includes('sampled') ? draws : 0,
    className: ofClasses && output !== null ? model.target.levels[output] : null,
    ofClasses,
  };
}

/** A sampled estimate starts from rows of a file. */
export async function explainingOf(
  model: Model,
  options: ExplainOptions,
  { features, rows }: { features: Feature[]; rows: number },
  notices: Notice[],
  run: Run,
): Promise<Explaining> {
  const { seed } = model;
  const count = explainedOf(model, options).draws;
  if (count > 0 && rows < 2)
    throw new InputError(
      'This model is explained by comparing a row with others, and the file has none. Name a background file.',
    );
  if (count > 0 && rows < FEW_ROWS)
    notices.push({
      message: `The rows are compared with only ${counted(rows, 'row')}. Name a background file with more.`,
    });
  const references = count
    ? await run.spawn(referencesTask, { data: { features, rows: sequence(rows) }, count, seed })
    : [];
  return {
    background: model.background!,
    references,
    seed,
    scale: options.scale,
    output: outputOf(model, options.className),
    columns: model.columns.map((column) => ({ ...column, levels: [] })),
  };
}

export function reasonsOf({ background, predictor }: Model): ModelOutline['reasons'] {
  if (!methodsOf(partOf(predictor)).includes('sampled')) return background ? 'exact' : null;
  return background?.references ? 'estimated' : null;
}

/** These rest on the model alone, so that a row has the same reasons in any file. */
export function topReasonsOf(model: Model, count: number): Explaining {
  const { background, columns, seed } = model;
  if (!background || !reasonsOf(model)) throw new InputError(UNEXPLAINED);
  const { references = [] } = background;
  return {
    background,
    references,
    seed,
    scale: 'prediction',
    output: null,
    columns,
    top: Math.min(count, columns.length),
  };
}

export function explanationNames(task: Model['task'], { columns, references, top }: Explaining): string[] {
  if (top !== undefined)
    return [...new Array(top).keys()].flatMap((rank) =>
      ['', '_value', '_contribution'].map((part) => `reason_${rank + 1}${part}`),
    );
  return [
    ...(task === 'classification' ? ['explained_class'] : []),
    'base',
    ...columns.map(({ name }) => `contribution_${name}`),
    ...(references.length > 0 ? columns.map(({ name }) => `standard_error_${name}`) : []),
  ];
}

function valueOf({ type, levels }: ColumnInfo, cell: number): AddedCell {
  if (Number.isNaN(cell)) return null;
  return type === 'numeric' ? cell : type === 'date' ? formatDate(cell) : levels[cell];
}

/** Gives the cells under those names of one of the rows, by its place among them. `predicted` has the rows' classes. */
export function explanationCells(
  { task, target, predictor }: Pick<Model, 'task' | 'target' | 'predictor'>,
  { output, columns, top, ...rest }: Explaining,
  { features, rows, predicted }: Pick<Question, 'features' | 'rows'> & { predicted: Int32Array },
  context: TaskContext,
): (row: number) => AddedCell[] {
  const classes = predicted.map((own) => output ?? own);
  const { bases, values, errors } = explain({ ...rest, predictor, features, rows, classes }, context);
  const ofRow = (all: Float64Array, row: number): Float64Array =>
    all.subarray(row * columns.length, (row + 1) * columns.length);
  if (top === undefined)
    return (row) => [
      ...(task === 'classification' ? [target.levels[classes[row]]] : []),
      bases[row],
      ...ofRow(values, row),
      ...(errors ? ofRow(errors, row) : []),
    ];
  return (row) => {
    const own = ofRow(values, row);
    const largest = [...own.keys()].sort((a, b) => Math.abs(own[b]) - Math.abs(own[a])).slice(0, top);
    return largest.flatMap((place) =>
      Math.abs(own[place]) <= ROUNDING * Math.abs(bases[row])
        ? [null, null, null]
        : [columns[place].name, valueOf(columns[place], cellAt(features[place].blocks, rows[row])), own[place]],
    );
  };
}
