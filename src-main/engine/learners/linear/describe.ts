import { counted, formatNumber, someOf } from '$shared/format';
import type { TermInfo } from '$shared/linear';
import type { FitDetails } from '$shared/results';
import type { ColumnInfo } from '$shared/table';
import { quantile } from '$shared/distributions';
import type { Linear } from '../../model/linear';
import { termCount } from '../../prepare/preparation';
import { partOf, type Run } from '../../run';
import { cellAt } from '../../table/table';
import type { Estimate } from './estimate';
import { importanceOf } from './importance';
import { equationsTask } from './inference';
import { lossAt } from './passes';
import type { Problem } from './problem';
import { residualsTask } from './residuals';
import type { Solver } from './solver';
import type { Reading } from './terms';

const MOST_NAMED = 6;

export function collinearNotice(names: string[]): string[] {
  if (names.length === 0) return [];
  const which = names.length === 1 ? 'it is a combination' : 'each is a combination';
  return [
    `Left out ${counted(names.length, 'collinear term')}, since ${which} of earlier ones: ${someOf(names, MOST_NAMED)}.`,
  ];
}

function noticesOf({ problem, width, scores, dropped }: Solver, found: Estimate, readings: Reading[]): string[] {
  const { need, ridge, tuning, separating = [], converged } = found;
  const rows = problem.data.rows.length;
  const penalty = `A ridge penalty of ${formatNumber(ridge)}${tuning ? ', chosen on held-out rows,' : ''}`;
  const bare = found.curvature ? '' : ' There are no standard errors.';
  const separators = someOf(
    separating.map((term) => readings[term].name),
    MOST_NAMED,
  );
  const reasons = {
    'few rows': `With ${counted(width - 1, 'term')} and ${counted(rows, 'row')} there is no single best fit. ${penalty} settles it.${bare} An elastic net can pick out the columns that matter.`,
    'many terms': `${counted(width * scores, 'coefficient')} are too many to fit freely. ${penalty} steadies them.${bare}`,
    separated: `Some rows’ classes are told apart without error by ${separators}, whose coefficients would grow without end. ${penalty} keeps them finite.${bare}`,
  };
  const kept = readings.length - dropped.filter(Boolean).length;
  return [
    ...collinearNotice(readings.filter((_, term) => dropped[term]).map(({ name }) => name)),
    ...(need ? [reasons[need]] : []),
    ...(ridge === 0 && kept > 1 && rows < 3 * kept
      ? [
          `${counted(rows, 'row')} are few for ${counted(kept - 1, 'term')}. A ridge penalty or an elastic net will probably predict better.`,
        ]
      : []),
    ...(converged ? [] : ['The fit had not settled when it reached its last step. A larger ridge penalty will help.']),
  ];
}

/** By term: the level that has no term of its own. It is the commonest, so a row that has it is soon found. */
export function referencesOf(
  { data, basis: { preparation } }: Pick<Problem, 'data' | 'basis'>,
  columns: ColumnInfo[],
): (string | undefined)[] {
  if (preparation.loadings) return [];
  const byTerm = preparation.codings.flatMap((coding) => {
    const terms = Array<string | undefined>(termCount(coding));
    if (coding.kind === 'number') return terms.fill(undefined);
    const levelOf = (row: number): number => cellAt(data.features[coding.feature].blocks, row);
    const row = data.rows.find((own) => (coding.termOf[levelOf(own)] ?? coding.termOf.at(-1)) < 0)!;
    return terms.fill(columns[coding.feature].levels[levelOf(row)] ?? 'missing');
  });
  return [undefined, ...byTerm];
}

async function factsOf(
  solver: Solver,
  { loss, ridge }: Estimate,
  kept: number,
  run: Run,
): Promise<FitDetails['facts']> {
  const { problem, scores } = solver;
  const { rows, classes } = problem.data;
  const facts = [{ label: 'Terms', value: kept - 1 }];
  const deviance = classes ? [{ label: 'Deviance', value: 2 * loss }] : [];
  if (ridge > 0) return [...facts, ...deviance, { label: 'Ridge penalty', value: ridge }];
  if (classes) return [...facts, ...deviance, { label: 'AIC', value: 2 * (loss + kept * scores) }];
  const freedom = rows.length - kept;
  const plain = await lossAt(problem, solver.start(), partOf(run, 0));
  return [
    ...facts,
    { label: 'Residual standard error', value: problem.response.spread * Math.sqrt((2 * loss) / freedom) },
    { label: 'Degrees of freedom', value: freedom },
    { label: 'Adjusted R²', value: 1 - loss / freedom / (plain.value / (rows.length - 1)) },
  ].filter(({ value }) => Number.isFinite(value));
}

export async function describe(
  solver: Solver,
  found: Estimate,
  { model, readings, columns }: { model: Linear; readings: Reading[]; columns: ColumnInfo[] },
  run: Run,
): Promise<FitDetails> {
  const { problem, dropped } = solver;
  const { data, response } = problem;
  const kept = readings.length - dropped.filter(Boolean).length;
  const freedom = data.classes ? Infinity : data.rows.length - kept;
  const curvature = freedom > 0 ? await found.curvature?.() : undefined;
  const spread = curvature && { curvature, freedom, dispersion: data.classes ? 1 : (2 * found.loss) / freedom };
  const [equations, residuals, facts, importance] = await Promise.all([
    run.spawn(equationsTask, {
      point: found.point,
      response,
      parts: readings.map(({ parts }) => parts),
      dropped,
      spread,
    }),
    run.spawn(residualsTask, { problem, model }),
    factsOf(solver, found, kept, run),
    importanceOf(problem, found.point, readings, run),
  ]);
  const references = referencesOf(problem, columns);
  const separating = new Set(found.separating);
  const terms = readings.map(({ name, parts, unit }, term): TermInfo => ({
    name,
    step: unit / parts.at(-1)![1],
    against: references[term],
    flag: dropped[term] ? 'collinear' : separating.has(term) ? 'separating' : undefined,
  }));
  const critical = spread ? quantile(0.975, freedom) : 0;
  return {
    facts,
    importance,
    notices: noticesOf(solver, found, readings),
    tuning: found.tuning,
    regression: { terms, equations, reference: response.present[0] ?? 0, critical, ...residuals },
  };
}
