import { IMPLEMENTATIONS } from './learners';
import { shapeTask } from './learners/tree/studio/learner';
import { STABILITY_TASKS } from './learners/tree/stability';
import { memberTask } from './members/view';
import { predictTask } from './model/predict';
import type { AnyTask } from './run';
import { divideTask } from './validation/divide';
import { figuresTask, foldFiguresTask } from './validation/evaluate';
import { foldTask } from './validation/cross-validate';

/** Every task that the engine spawns. */
export const ENGINE_TASKS: AnyTask[] = [
  predictTask,
  divideTask,
  shapeTask,
  memberTask,
  foldTask,
  figuresTask,
  foldFiguresTask,
  ...STABILITY_TASKS,
  ...Object.values(IMPLEMENTATIONS).flatMap(({ tasks }) => tasks),
];
