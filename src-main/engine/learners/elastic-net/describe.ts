import type { Regression } from '$shared/linear';
import type { PenaltyPath } from '$shared/penalty-path';
import type { Estimate, FitDetails, Tuning } from '$shared/results';
import type { ColumnInfo } from '$shared/table';
import type { Linear } from '../../model/linear';
import { termsOf } from '../../prepare/preparation';
import type { Dataset } from '../../table/dataset';
import { rootOf } from '../../validation/metrics';
import { columnsOf, type FitRequest } from '../learner';
import { referencesOf } from '../linear/describe';
import { readingsOf } from '../linear/terms';
import { importanceOf } from './importance';
import type { Path } from './path';
import type { Settings } from './problem';

/** How the penalty was settled. There are no `losses` where it was given. */
interface Search {
  penalties: number[];
  chosen: number;
  losses: Estimate[];
  folds: number;
  rule: Settings['rule'];
}

function tuningOf({ link }: Linear, { penalties, chosen, losses, folds, rule }: Search): Tuning {
  const choice =
    rule === 'min' ? 'the lowest loss' : 'the largest penalty within one standard error of the lowest loss';
  const shown = link === 'identity' ? losses.map(rootOf) : losses;
  return {
    setting: 'Penalty',
    logScale: true,
    loss: link === 'identity' ? 'RMSE' : 'Log loss',
    series: [{ label: 'Held out', points: shown.map((loss, step) => ({ at: penalties[step], loss })).reverse() }],
    chosen: { series: 0, at: penalties[chosen] },
    note: `From the model’s own ${folds} folds, taking ${choice}.`,
  };
}

/** The intercept and the kept terms, in their columns' own units. */
function coefficientsOf(model: Linear, data: Dataset, columns: ColumnInfo[]): Regression {
  const { width } = model.preparation;
  const readings = readingsOf(model, columns);
  const references = referencesOf({ data, basis: model }, columns);
  const estimates = Array.from(model.intercepts, (intercept, score) => {
    const own = new Float64Array(width + 1);
    readings.forEach(({ parts }, term) => {
      const value = term === 0 ? intercept : model.coefficients[score * width + term - 1];
      for (const [place, factor] of parts) own[place] += factor * value;
    });
    return own;
  });
  const kept = [...readings.keys()].filter((term) => term === 0 || estimates.some((own) => own[term] !== 0));
  return {
    terms: kept.map((term) => {
      const { name, unit, parts } = readings[term];
      return { name, step: unit / parts.at(-1)![1], against: references[term] };
    }),
    equations: estimates.map((own, score) => ({
      class: model.link === 'logistic' ? 1 : score,
      estimates: kept.map((term) => own[term]),
    })),
    reference: model.link === 'softmax' ? -1 : 0,
    critical: 0,
    sampled: 0,
  };
}

export function describe(model: Linear, path: Path, search: Search, request: FitRequest<Settings>): FitDetails {
  const columns = columnsOf(request);
  const { penalties, chosen } = search;
  const terms = termsOf(model.preparation, columns);
  const penaltyPath: PenaltyPath = {
    penalties: penalties.slice(0, path.steps),
    chosen,
    coefficients: coefficientsOf(model, request.data, columns),
    scores: path.scores.map(({ lines, ...counts }) => ({
      ...counts,
      lines: lines.map(({ column, values }) => ({ name: terms[column].name, values })),
    })),
  };
  const kept = path.scores.reduce((sum, score) => sum + score.kept[chosen], 0);
  const notices = [
    ...(kept === 0 ? ['At this penalty every coefficient is zero, so all rows get the same prediction.'] : []),
    ...(path.converged
      ? []
      : ['The fit did not converge, so its coefficients are rough. Raise the penalty or the tolerance.']),
  ];
  return {
    facts: [
      { label: 'Penalty', value: penalties[chosen] },
      { label: 'Coefficients kept', value: kept },
      { label: 'Coefficients dropped', value: model.coefficients.length - kept },
    ],
    notices,
    importance: importanceOf(model, columns.length),
    ...(search.losses.length > 0 && { tuning: tuningOf(model, search) }),
    penaltyPath,
  };
}
