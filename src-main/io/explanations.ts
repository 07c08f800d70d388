import { InputError } from '$shared/errors';
import { counted, someOf } from '$shared/format';
import type { Explained, ExplainOptions } from '$shared/reasons';
import type { Notice } from '$shared/table';
import { referencesTask } from '../engine/explain/reasons/background';
import { explain, type Question } from '../engine/explain/reasons/explain';
import { methodsOf, partOf, scoreScaleOf } from '../engine/explain/reasons/parts';
import { sequence } from '../engine/memory';
import type { Model } from '../engine/model/model';
import type { Run, TaskContext } from '../engine/run';
import type { Feature } from '../engine/table/dataset';
import { encodeCell } from './csv/write';

/** Fewer rows than this say little of what is usual. */
const FEW_ROWS = 30;

/** How the rows of a file are explained. Without an `output`, it is each row's predicted class. */
export interface Explaining extends Pick<Question, 'background' | 'references' | 'seed' | 'scale'> {
  output: number | null;
}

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
  if (!model.background) throw new InputError('The model was saved without what explaining needs. Train it again.');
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

/** A model holds no rows for a sampled estimate to start from, so they are taken from a file's. */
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
  };
}

export const explanationNames = ({ task, columns }: Model, { references }: Explaining): string[] => [
  ...(task === 'classification' ? ['explained_class'] : []),
  'base',
  ...columns.map(({ name }) => `contribution_${name}`),
  ...(references.length > 0 ? columns.map(({ name }) => `standard_error_${name}`) : []),
];

/** For each row, the cells under those names, joined. `predicted` has the rows' classes. */
export function explanationCells(
  { target, predictor }: Pick<Model, 'target' | 'predictor'>,
  { output, ...rest }: Explaining,
  { features, rows, predicted }: Pick<Question, 'features' | 'rows'> & { predicted: Int32Array },
  separator: string,
  context: TaskContext,
): string[] {
  const classes = predicted.map((own) => output ?? own);
  const { bases, values, errors } = explain({ ...rest, predictor, features, rows, classes }, context);
  const names = target.levels.map((name) => encodeCell(name) + separator);
  return Array.from(bases, (base, row) => {
    const own = (all?: Float64Array): string =>
      all ? separator + all.subarray(row * features.length, (row + 1) * features.length).join(separator) : '';
    return `${names.at(classes[row]) ?? ''}${base}${own(values)}${own(errors)}`;
  });
}
