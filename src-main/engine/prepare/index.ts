import { sharedCopy } from '../memory';
import { defineTask, ranges, settle, type Run, type TaskContext } from '../run';
import type { Dataset } from '../table/dataset';
import { gather } from '../table/table';
import { learnLevels, learnNumber, type CodingOptions, type Learned } from './codings';
import type { Preparation } from './preparation';

export interface PreparationOptions extends CodingOptions {
  components?: number;
}

type Rows = Pick<Dataset, 'features' | 'rows' | 'weights'>;

/** Below this many cells, a second thread costs more than it saves. */
const CELLS_FOR_A_THREAD = 500_000;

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

/** For use inside a task. The width is 0 where no feature varies. */
export function learnPreparation(data: Rows, options: PreparationOptions, context?: TaskContext): Preparation {
  return assemble(learnCodings({ data, first: 0, options }, context), options);
}

const codingsTask = defineTask('prepare.codings', learnCodings);

export const PREPARATION_TASKS = [codingsTask];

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
  return assemble(parts.flat(), options);
}
