import { formatNumber } from '$shared/format';
import type { Study } from '$shared/results';
import type { Members, MemberView } from '$shared/tree-view';
import { sceneOf, type Scene } from '../scene';

function scoreName({ link, score }: NonNullable<MemberView['adds']>, { target, classes }: Study): string {
  return {
    identity: target,
    log: `the logarithm of ${target}`,
    logistic: `the log-odds of ${classes[1]}`,
    softmax: `the score of ${classes[score]}`,
  }[link];
}

/** A boosted tree is drawn as a regression of the amounts that it adds, whatever the target is. */
export function memberScene(member: MemberView, study: Study): Scene {
  const { tree, adds } = member;
  if (!adds) return { ...sceneOf(tree, study), member };
  const nodes = tree.nodes.map(({ parent, split }, index) => ({ parent, split, ...adds.observed[index] }));
  return {
    ...sceneOf(tree, { ...study, task: 'regression', target: `Added to ${scoreName(adds, study)}` }),
    member,
    observed: sceneOf({ ...tree, nodes }, study),
  };
}

export const memberName = (place: number, { perStep }: Members, { classes }: Study): string =>
  perStep > 1
    ? `step ${formatNumber(Math.floor(place / perStep) + 1)}, ${classes[place % perStep]}`
    : `tree ${formatNumber(place + 1)}`;
