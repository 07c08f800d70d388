import { predictedClass } from '$shared/predicted-class';
import { weightedQuantile } from '../table/quantile';
import type { Committee } from './model';

/** Row by row, the weighted median of the members' numbers. `answers` is by member, then by row. */
export function weightedMedians(answers: Float64Array[], says: number[], out: Float64Array): Float64Array {
  const values = new Float64Array(says.length);
  const weights = new Float64Array(says.length);
  for (let row = 0; row < out.length; row++) {
    for (let member = 0; member < says.length; member++) {
      values[member] = answers[member][row];
      weights[member] = says[member];
    }
    out[row] = weightedQuantile(values, weights, 0.5);
  }
  return out;
}

/** Fills `out` with the committee's predictions. `ask` writes those of one member, in the same layout. */
export function combine(
  { rule, members, says, prior }: Committee,
  width: number,
  out: Float64Array,
  ask: (member: number, answer: Float64Array) => void,
): void {
  if (rule === 'median') {
    const answers = members.map(() => new Float64Array(out.length));
    answers.forEach((answer, member) => ask(member, answer));
    weightedMedians(answers, says, out);
    return;
  }
  const answer = new Float64Array(out.length);
  for (let i = 0; i < out.length; i++) out[i] = prior ? prior[i % width] : 0;
  members.forEach(({ costs }, member) => {
    const say = says[member];
    ask(member, answer);
    if (rule === 'average') for (let i = 0; i < out.length; i++) out[i] += say * answer[i];
    else
      for (let row = 0; row * width < out.length; row++)
        out[row * width + predictedClass(answer, row, width, costs)] += say;
  });
  const total = says.reduce((sum, say) => sum + say, prior ? 1 : 0);
  for (let i = 0; i < out.length; i++) out[i] /= total;
}
