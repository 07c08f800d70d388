import { extentOf } from '$shared/extent';
import { counted } from '$shared/format';
import { LEARNERS, type Recipe } from '$shared/learners';
import { membersFor, type StackSpec } from '$shared/learners/stack';
import { departuresInWords, memberInWords, parseWeights, type ListedMember } from '$shared/member-list';
import { sumOf } from '$shared/numbers';
import type { FitDetails } from '$shared/results';
import type { SettingsOf } from '$shared/settings';
import type { ColumnInfo } from '$shared/table';
import type { Committee } from '../../model/model';
import { inLanes, partOf, type Run } from '../../run';
import { outputsOf, type Dataset } from '../../table/dataset';
import { targetMeanTask } from '../../table/target';
import { foldsWithin } from '../../validation/folds';
import { meanImportance, type Member } from '../bagging/members';
import { copyBytes, copyOfSample } from '../budget/copy';
import { planDrawing } from '../budget/draw';
import { rowsWithin, type Need } from '../budget/need';
import type { Fit, Learner } from '../learner';
import { stackMembers, STACKING_TASKS, type Stacking } from './out-of-fold';
import { asShares } from './weights';

type Settings = SettingsOf<StackSpec>;

const { specs } = LEARNERS.stack.settings.members;

function listedIn({ classes, rows, features }: Dataset, { members }: Settings): ListedMember[] {
  const levels = features.map((feature) => feature.levels);
  return membersFor(members, specs, extentOf(classes, rows.length, levels));
}

/** 0 where there are no weights to learn, or no rows to learn them from. */
function foldsOf(data: Dataset, { combine, weights, folds }: Settings, members: number): number {
  return combine === 'stack' && weights === 'auto' && members > 1 && data.rows.length > 1
    ? foldsWithin(data, folds)
    : 0;
}

/** Of the memory, for learning the weights. The members' fits take the rest. */
const STACKING_SHARE = 0.25;

/** The members' predictions of the rows that they left out, and the lists of those rows. */
const stackingNeed =
  (data: Dataset, members: number): Need =>
  (rows) =>
    rows * (16 * members * outputsOf(data) + 32);

/** All the rows, or as many as there is room to learn the weights from. */
async function stackedOn(data: Dataset, members: number, seed: number, run: Run): Promise<Dataset> {
  const [need, room] = [stackingNeed(data, members), STACKING_SHARE * run.memory];
  if (need(data.rows.length, 1) <= room) return data;
  const rowBytes = copyBytes(data);
  const size = rowsWithin((rows) => need(rows, 1) + rows * rowBytes, data.rows.length, room);
  return (await copyOfSample(data, await planDrawing(data, size, size, seed, run), 0, run)).data;
}

/** An average keeps the costs of mistakes only if all its members have the same. */
function agreedCosts(fits: Fit[]): { costs?: number[][]; disputed: boolean } {
  const disputed = new Set(fits.map(({ predictor }) => JSON.stringify(predictor.costs))).size > 1;
  return { disputed, costs: disputed ? undefined : fits[0].predictor.costs };
}

function describe(
  listed: ListedMember[],
  { weights, outOfFold }: Stacking,
  fits: Fit[],
  disputed: boolean,
): FitDetails {
  const kept = listed.filter((_, member) => weights[member] > 0);
  const details = fits.map((fit) => fit.details);
  const notices = details.flatMap((own, place) =>
    (own.notices ?? []).map((notice) => `${memberInWords(kept[place], specs)}: ${notice}`),
  );
  if (disputed) notices.push('The members’ costs of mistakes differ, so the combination counts all mistakes alike.');
  const members = listed.map((member, place) => ({
    label: specs[member.kind].label,
    departures: departuresInWords(member, specs),
    weight: weights[place],
  }));
  const says = weights.filter((weight) => weight > 0);
  return {
    facts: [],
    notices,
    combination: { members, ...(outOfFold && { outOfFold }) },
    ...(details.every(({ importance }) => importance) && { importance: meanImportance(details, says) }),
  };
}

/** The vote, average or stack (Wolpert, 1992) of any learners that `resolve` knows. */
export function stackWith(resolve: (recipe: Recipe, columns?: ColumnInfo[]) => Member): Learner<Settings> {
  const resolved = (listed: ListedMember[], columns?: ColumnInfo[]): Member[] =>
    listed.map((member) => resolve(member as Recipe, columns));
  const costsOf = (members: Member[], data: Dataset): number[] =>
    members.map(({ learner, settings }) => Math.max(1e-6, learner.cost(data, settings)));
  return {
    tasks: [...STACKING_TASKS, targetMeanTask],
    cost(data, settings) {
      const costs = costsOf(resolved(listedIn(data, settings)), data);
      return Math.max(1, foldsOf(data, settings, costs.length)) * sumOf(costs);
    },
    need: (data, settings) => stackingNeed(data, listedIn(data, settings).length),
    async fit(request, run) {
      const { data, columns, settings, seed, purpose } = request;
      const listed = listedIn(data, settings);
      const members = resolved(listed, columns);
      const costs = costsOf(members, data);
      const folds = foldsOf(data, settings, members.length);
      // The inner fits together meet each row one time fewer than there are folds.
      const own = 1 / Math.max(1, folds);
      const given = settings.combine === 'stack' ? parseWeights(settings.weights) : null;
      const sample = folds ? await stackedOn(data, members.length, seed, run) : data;
      const stacking = folds
        ? await stackMembers({ ...request, data: sample }, members, asShares(costs), folds, partOf(run, 1 - own))
        : { weights: asShares(given ?? members.map(() => 1)) };

      const kept = [...members.keys()].filter((member) => stacking.weights[member] > 0);
      const shares = asShares(kept.map((member) => costs[member]));
      // With the same seed, a member is the very model that it would be alone.
      const fits = await inLanes(kept.length, run.threads, async (place) => {
        const { learner, settings } = members[kept[place]];
        return (
          request.fitted?.(listed[kept[place]] as Recipe) ??
          learner.fit({ data, columns, settings, seed, purpose }, partOf(run, own * shares[place]))
        );
      });

      const votes = settings.combine === 'vote';
      const predictor: Committee = {
        form: 'committee',
        rule: !votes ? 'average' : data.classes > 0 ? 'vote' : 'median',
        members: fits.map((fit) => fit.predictor),
        says: kept.map((member) => (votes ? 1 : stacking.weights[member])),
      };
      // Votes have heeded the costs already.
      const { costs: agreed, disputed } = votes ? { costs: undefined, disputed: false } : agreedCosts(fits);
      if (agreed) predictor.costs = agreed;
      if (predictor.rule === 'vote') predictor.prior = await run.spawn(targetMeanTask, data);
      const details = describe(listed, stacking, fits, disputed);
      if (sample !== data)
        details.notices!.unshift(
          `To stay within the memory budget, the members’ weights were learned from a sample of ${counted(sample.rows.length, 'row')}.`,
        );
      return { predictor, details };
    },
  };
}
