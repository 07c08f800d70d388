import { principalDirections } from '../algebra/principal';
import { sharedCopy } from '../memory';
import { defineTask, ranges, settle, type Run, type TaskContext } from '../run';
import type { Dataset } from '../table/dataset';
import { spacedRows } from '../table/sample';
import { gather } from '../table/table';
import { learnLevels, learnNumber, type CodingOptions, type Learned } from './codings';
import { encode } from './encode';
import type { Preparation } from './preparation';

export interface PreparationOptions extends CodingOptions {
  components?: number;
}

type Rows = Pick<Dataset, 'features' | 'rows' | 'weights'>;

/** Below this many cells, a second thread costs more than it saves. */
const CELLS_FOR_A_THREAD = 500_000;
const COMPONENT_CELLS = 8e6;

/** `first` is the place of the first of these features among all. */
function learnCodings(
  { data, first, options }: { data: Rows; first: number; options: CodingOptions },
  context?: TaskContext,
): Learned[] {
  const { features, rows } = data;
  const column = { cells: new Float64Array(rows.length), weights: data.weights && gather(data.weights, rows) };
  return features.flatMap(({ levels, blocks }, place) => {
    context?.advance(0);
    gather(blocks, rows, column.cells);
    const feature = first + place;
    return (levels ? learnLevels(feature, levels, column, options) : learnNumber(feature, column, options)) ?? [];
  });
}

function assemble(learned: Learned[], { scale, use, components }: PreparationOptions): Preparation {
  const terms = learned.flatMap(({ coding, means, deviations }) =>
    means.map((mean, term) => {
      const isNumber = coding.kind === 'number' && coding.fill !== null && term === 0;
      const scaled = scale && (isNumber || use === 'coefficients');
      return {
        centre: scaled || components || use === 'coefficients' ? mean : 0,
        scale: (scaled && deviations[term]) || 1,
      };
    }),
  );
  const [centres, scales] = [terms.map(({ centre }) => centre), terms.map(({ scale }) => scale)];
  return {
    codings: learned.map(({ coding }) => coding),
    centres: sharedCopy('f64', centres),
    scales: sharedCopy('f64', scales),
    width: terms.length,
  };
}

/** Replaces the terms by their leading principal components, which are found from an even sample of the rows, unweighted. */
function addComponents(
  { preparation, data, count }: { preparation: Preparation; data: Rows; count: number },
  context?: TaskContext,
): Preparation {
  const { width } = preparation;
  const rows = spacedRows(data.rows, Math.floor(COMPONENT_CELLS / width));
  const matrix = encode(preparation, data.features, rows, new Float64Array(rows.length * width), 'byRow');
  const { directions, variances } = principalDirections(matrix, width, count, { seed: 1, tolerance: 1e-7 }, context);
  // Beyond the rank there is only rounding error, which a learner would blow up to the size of the rest.
  const kept = variances.filter((variance) => variance > 1e-12 * variances[0]).length;
  return { ...preparation, loadings: sharedCopy('f64', directions.subarray(0, kept * width)), width: kept };
}

/** For use inside a task. The width is 0 where no feature varies. */
export function learnPreparation(data: Rows, options: PreparationOptions, context?: TaskContext): Preparation {
  const preparation = assemble(learnCodings({ data, first: 0, options }, context), options);
  const count = preparation.width && options.components;
  return count ? addComponents({ preparation, data, count }, context) : preparation;
}

const codingsTask = defineTask('prepare.codings', learnCodings);
const componentsTask = defineTask('prepare.components', addComponents);

export const PREPARATION_TASKS = [codingsTask, componentsTask];

/** As `learnPreparation`, on threads. It adds nothing to the progress. */
export async function prepare(
  { features, rows, weights }: Rows,
  options: PreparationOptions,
  run: Run,
): Promise<Preparation> {
  const threads = Math.min(run.threads, (rows.length * features.length) / CELLS_FOR_A_THREAD);
  const parts = await settle(
    ranges(features.length, threads).map(([first, end]) =>
      run.spawn(codingsTask, { data: { features: features.slice(first, end), rows, weights }, first, options }),
    ),
  );
  const preparation = assemble(parts.flat(), options);
  const count = preparation.width && options.components;
  return count ? run.spawn(componentsTask, { preparation, data: { features, rows }, count }) : preparation;
}
