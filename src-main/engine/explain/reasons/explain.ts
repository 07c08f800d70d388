import type { Scale } from '$shared/reasons';
import { addMultiple } from '../../algebra/vectors';
import type { Predictor } from '../../model/model';
import { defineTask, type TaskContext } from '../../run';
import type { Feature } from '../../table/dataset';
import type { Background } from './background';
import { scoredLinear } from './linear';
import { exponentialSecant, linkSecant, scoreSecant } from './links';
import { partOf, scoreScaleOf, type Part } from './parts';
import { sampledContributions } from './sampled';
import type { Scored } from './scored';
import { scoredTrees } from './trees';

export interface Question {
  predictor: Predictor;
  background: Background;
  /** By column: a cell for each draw of a sampled estimate, of which there are at least two. Unused if all is exact. */
  references: Float64Array[];
  /** Where given, each row draws only this many of the references, and not the same ones as other rows. */
  draws?: number;
  seed: number;
  /** A model that has no scale of its own is explained on that of its predictions. */
  scale: Scale;
  features: Feature[];
  rows: Int32Array;
  /** By row: the class whose probability is explained, or 0. */
  classes: Int32Array;
}

/** For each row, its base and its values add up to its total. */
export interface Contributions {
  bases: Float64Array;
  totals: Float64Array;
  /** These two are by row, then by column. The standard errors are absent where all is exact. */
  values: Float64Array;
  errors?: Float64Array;
}

function throughLink(scored: Scored, classes: Int32Array, secantOf: typeof linkSecant): Contributions {
  const { link, scores } = scored;
  const [bases, width] = [[...scored.bases], scored.bases.length];
  const secants = Array.from(classes, (output, row) =>
    secantOf(link, bases, [...scores.subarray(row * width, (row + 1) * width)], output),
  );
  return {
    bases: Float64Array.from(secants, ({ base }) => base),
    totals: Float64Array.from(secants, ({ total }) => total),
    values: scored.contributions(Float64Array.from(secants.flatMap(({ gains }) => gains))),
  };
}

export function explain(question: Question, context?: TaskContext): Contributions {
  const { predictor, background, features, rows, classes } = question;
  const columns = features.length;
  const [covers, means] = [[...background.covers], [...background.means]];

  function average({ members, says, prior }: Extract<Part, { form: 'average' }>): Contributions {
    const total = says.reduce((sum, say) => sum + say, prior ? 1 : 0);
    const bases = Float64Array.from(classes, (output) => (prior?.[output] ?? 0) / total);
    const sums: Contributions = { bases, totals: bases.slice(), values: new Float64Array(rows.length * columns) };
    members.forEach((member, place) => {
      const [own, share] = [explainPart(member), says[place] / total];
      for (const key of ['bases', 'totals', 'values'] as const) addMultiple(sums[key], share, own[key]);
      // Members share their draws, so their errors are added as if they went the same way.
      if (own.errors) addMultiple((sums.errors ??= new Float64Array(own.errors.length)), share, own.errors);
    });
    return sums;
  }

  function explainPart(part: Part, secantOf = linkSecant): Contributions {
    if (part.form === 'sampled') return sampledContributions(part.predictor, question, context);
    if (part.form === 'average') return average(part);
    if (part.form === 'trees')
      return throughLink(scoredTrees(part, covers.shift()!, features, rows, context), classes, secantOf);
    if (part.form === 'linear')
      return throughLink(scoredLinear(part, means.shift()!, features, rows, context), classes, secantOf);
    const inner = explainPart(part.inner);
    for (let row = 0; row < rows.length; row++) {
      const { base, total, gains } = exponentialSecant(part.outer, inner.bases[row], inner.totals[row]);
      [inner.bases[row], inner.totals[row]] = [base, total];
      for (let at = row * columns; at < (row + 1) * columns; at++) {
        inner.values[at] *= gains[0];
        if (inner.errors) inner.errors[at] *= gains[0];
      }
    }
    return inner;
  }

  const whole = partOf(predictor);
  if (question.scale === 'prediction' || !scoreScaleOf(whole)) return explainPart(whole);
  return whole.form === 'exponential' ? explainPart(whole.inner) : explainPart(whole, scoreSecant);
}

export const explainTask = defineTask('reasons.explain', explain);
