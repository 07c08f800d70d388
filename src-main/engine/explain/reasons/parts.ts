import { sumOf } from '$shared/numbers';
import type { Method, ScoreScale } from '$shared/reasons';
import type { Linear } from '../../model/linear';
import type { Committee, Exponential, Predictor, TreeSum } from '../../model/model';
import { overColumns } from './linear';

/** A predictor, divided by how each piece of it is explained. */
export type Part =
  | TreeSum
  | Linear
  | { form: 'sampled'; predictor: Predictor }
  | { form: 'exponential'; outer: Exponential; inner: Part }
  | { form: 'average'; members: Part[]; says: number[]; prior?: number[] };

/** The members that have to be sampled are sampled together, as one. */
function averageOf(committee: Committee): Part {
  const all = committee.members.map((member, place) => ({ member, part: partOf(member), say: committee.says[place] }));
  const exact = all.filter(({ part }) => part.form !== 'sampled');
  const rest = all.filter(({ part }) => part.form === 'sampled');
  if (exact.length === 0) return { form: 'sampled', predictor: committee };
  const [members, says] = [exact.map(({ part }) => part), exact.map(({ say }) => say)];
  if (rest.length > 0) {
    const own = { members: rest.map(({ member }) => member), says: rest.map(({ say }) => say) };
    members.push({ form: 'sampled', predictor: { form: 'committee', rule: 'average', ...own } });
    says.push(sumOf(own.says));
  }
  return { form: 'average', members, says, prior: committee.prior };
}

export function partOf(predictor: Predictor): Part {
  const sampled = { form: 'sampled', predictor } as const;
  if (predictor.form === 'trees') return predictor;
  if (predictor.form === 'linear' || predictor.form === 'svm') return overColumns(predictor) ?? sampled;
  if (predictor.form === 'committee' && predictor.rule === 'average') return averageOf(predictor);
  if (predictor.form !== 'exponential') return sampled;
  const inner = partOf(predictor.inner);
  return inner.form === 'sampled' ? sampled : { form: 'exponential', outer: predictor, inner };
}

/** The innermost pieces of one form, in order. */
export function piecesOf<Form extends Method>(part: Part, form: Form): Extract<Part, { form: Form }>[] {
  if (part.form === 'average') return part.members.flatMap((member) => piecesOf(member, form));
  if (part.form === 'exponential') return piecesOf(part.inner, form);
  return part.form === form ? [part as Extract<Part, { form: Form }>] : [];
}

export const methodsOf = (part: Part): Method[] =>
  (['trees', 'linear', 'sampled'] as const).filter((method) => piecesOf(part, method).length > 0);

/** The scale on which the model adds things up, where that is not the scale of its predictions. */
export function scoreScaleOf(part: Part): ScoreScale | null {
  if (part.form === 'exponential') return 'log';
  return 'link' in part && part.link !== 'identity' ? part.link : null;
}
