import { chooseStep } from '$shared/pruning';
import type { FitDetails, PruningStep } from '$shared/results';
import type { TreeViewNode } from '$shared/tree-view';
import type { Predictor } from '../../model/model';
import { Random } from '../../random';
import { defineTask, type TaskContext } from '../../run';
import type { Dataset } from '../../table/dataset';
import { assignFolds } from '../../validation/folds';
import type { FitRequest } from '../learner';
import { compile } from './compile';
import { complexities } from './complexity';
import { crossValidatedErrors, foldCurve, type FoldCurve } from './cross-validation';
import { factsOf, importanceOf, thinned, viewNode } from './describe';
import { grow, type Growth } from './grow';
import { growthOf, measureOf, type TreeSettings } from './method';
import { prune, pruningSequence } from './prune';
import { sortColumn, type SortedColumn } from './sorted-column';
import { Workspace } from './workspace';

export type { TreeSettings };

/** What all the trees of one fit start from. `share` is one tree's part of the fit's progress. */
interface Seedbed {
  data: Dataset;
  settings: TreeSettings;
  columns: SortedColumn[];
  share: number;
}

/** Sets up a tree that is to be grown on `rows` of the dataset's rows. */
function prepare(
  { data, settings, columns, share }: Seedbed,
  rows: number,
  surrogates: Growth['surrogates'],
  context: TaskContext,
): { workspace: Workspace; growth: Growth } {
  const workspace = new Workspace(data, columns, () => context.advance(0));
  const growth = growthOf(data, settings);
  const settle = (settled: number): void => context.advance((share * settled) / rows);
  return { workspace, growth: { ...growth, surrogates, settle } };
}

export const sortTask = defineTask(
  'tree.sort',
  ({ features, rows, share }: Pick<Dataset, 'features' | 'rows'> & { share: number }, context): SortedColumn[] => {
    const cells = new Float64Array(rows.length);
    return features.map((feature) => {
      context.advance(share / features.length);
      return sortColumn(feature, rows, cells, () => context.advance(0));
    });
  },
);

export const dealTask = defineTask(
  'tree.deal',
  ({ data, folds, seed }: { data: Dataset; folds: number; seed: number }): Uint8Array =>
    assignFolds(data, folds, new Random(seed, 'pruning')),
);

export const foldTask = defineTask(
  'tree.fold',
  ({ foldOf, fold, ...seedbed }: Seedbed & { foldOf: Uint8Array; fold: number }, context): FoldCurve => {
    const held = foldOf.map((own) => +(own === fold));
    const rows = held.reduce((count, isHeld) => count - isHeld, held.length);
    const { workspace, growth } = prepare(seedbed, rows, 'where-needed', context);
    workspace.sides.set(held);
    const [members, heldOut] = workspace.divideMembers(workspace.whole.members);
    const [spans] = workspace.divideSpans(workspace.whole.spans, members.length, heldOut.length);
    const { weights } = growth;
    growth.price *= (weights ? members.reduce((sum, entry) => sum + weights[entry >> 1], 0) : rows) / held.length;
    const nodes = grow(workspace, { members, spans }, growth);
    const prices = complexities(nodes, growth.price, seedbed.settings.sequence);
    return foldCurve(nodes, prices, heldOut, seedbed.data, growth);
  },
);

type FinalInput = Seedbed & Pick<FitRequest<TreeSettings>, 'purpose'> & { curves: FoldCurve[] };

/** It follows the folds, so that the unpruned tree never has to leave its thread. */
export const finalTask = defineTask(
  'tree.final',
  (input: FinalInput, context): { predictor: Predictor; details: FitDetails; view: TreeViewNode[] } => {
    const { data, settings, curves, purpose } = input;
    const rows = data.rows.length;
    const { workspace, growth } = prepare(input, rows, purpose === 'final' ? 'everywhere' : 'where-needed', context);
    const grown = grow(workspace, workspace.whole, growth);
    const prices = complexities(grown, growth.price, settings.sequence);
    const sizes = pruningSequence(grown, prices, growth.price);
    const errors = curves.length ? crossValidatedErrors(sizes, curves, rows) : null;
    const steps = sizes.map(({ leaves, price, risk }, step): PruningStep => ({
      leaves,
      cp: step === sizes.length - 1 ? settings.cp : price / grown[0].risk,
      learningError: risk / rows,
      ...(errors && { cvError: errors[step] }),
    }));
    const chosen = chooseStep(steps, settings.prune === '1se' ? 1 : 0);
    context.advance(0);
    const nodes = prune(grown, prices, sizes[chosen].price);
    context.advance(0);
    const predictor = compile(nodes, growth.costs);
    if (purpose === 'fold') return { predictor, details: { facts: [] }, view: [] };
    context.advance(0);
    const importance = importanceOf(nodes, data.features.length);
    const details = { facts: factsOf(nodes), importance, pruning: thinned(steps, chosen, measureOf(data, settings)) };
    return { predictor, details, view: nodes.map((node) => viewNode(node, data.classes)) };
  },
);
