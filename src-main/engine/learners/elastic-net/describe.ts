import type { PenaltyPath } from '$shared/penalty-path';
import type { Estimate, FitDetails, Tuning } from '$shared/results';
import type { ColumnInfo } from '$shared/table';
import type { Linear } from '../../model/linear';
import { termsOf } from '../../prepare/preparation';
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
  return {
    setting: 'Penalty',
    logScale: true,
    loss: link === 'identity' ? 'Squared error' : 'Log loss',
    series: [{ label: 'Held out', points: losses.map((loss, step) => ({ at: penalties[step], loss })).reverse() }],
    chosen: { series: 0, at: penalties[chosen] },
    note: `From the model’s own ${folds} folds, taking ${choice}.`,
  };
}

export function describe(model: Linear, path: Path, search: Search, columns: ColumnInfo[]): FitDetails {
  const { penalties, chosen } = search;
  const terms = termsOf(model.preparation, columns);
  const penaltyPath: PenaltyPath = {
    penalties: penalties.slice(0, path.steps),
    chosen,
    scores: path.scores.map(({ lines, ...counts }, score) => ({
      ...counts,
      ...(model.link !== 'identity' && { class: model.link === 'logistic' ? 1 : score }),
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
