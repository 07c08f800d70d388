import { isEdited, type Shape } from '$shared/studio';
import type { ColumnInfo } from '$shared/table';
import { tree } from '..';
import { defineTask } from '../../../run';
import type { Learner } from '../../learner';
import { compile } from '../compile';
import { factsOf, importanceOf } from '../describe';
import { growthOf, measureOf, type TreeSettings } from '../method';
import { replay } from './edits';
import { growLarge, prunedAt } from './large-tree';
import { show } from './show';
import type { Ground } from './site';

/** It takes the same steps as the studio does, so the model is the tree that was shown. */
export const shapeTask = defineTask(
  'tree.shape',
  ({ shape, ...given }: Omit<Ground, 'context'> & { shape: Shape }, context) => {
    const ground = { ...given, context };
    const { data, settings } = ground;
    const nodes = replay(ground, prunedAt(ground, growLarge(ground), shape.cp), shape.edits);
    return {
      predictor: compile(nodes, growthOf(data, settings).costs),
      details: { facts: factsOf(nodes), importance: importanceOf(nodes, data.features.length) },
      view: show(ground, nodes, null),
    };
  },
);

/** A tree in the shape that the user gave it. A fold's tree is pruned at the same complexity; edits have no folds. */
export const shapedTree = (shape: Shape, columns: ColumnInfo[]): Learner<TreeSettings> => ({
  ...tree,
  async fit(request, run) {
    const { data, settings, purpose } = request;
    if (purpose === 'fold')
      return tree.fit(
        { ...request, settings: { ...settings, prune: 'none', cp: Math.max(shape.cp, settings.cp) } },
        run,
      );
    // The usual fit gives the curve, along which the size can be chosen again.
    const steps = isEdited(shape) ? undefined : (await tree.fit(request, run)).details.pruning?.steps;
    const { predictor, details, view } = await run.spawn(shapeTask, { data, columns, settings, shape });
    const chosen = steps?.findLastIndex(({ leaves }) => 2 * leaves - 1 <= view.nodes.length) ?? 0;
    return {
      predictor,
      details: { ...details, ...(steps && { pruning: { measure: measureOf(data, settings), steps, chosen } }) },
      viewTree: () => view,
    };
  },
});
