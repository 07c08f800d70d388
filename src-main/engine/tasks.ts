import { intervalsTask } from './decisions/intervals';
import { chooseThresholdsTask, thresholdCountsTask } from './decisions/threshold';
import { chosenTask } from './diagnosis/chosen';
import { curvesTask } from './diagnosis/curves';
import { subgroupsTask } from './diagnosis/subgroups';
import { IMPORTANCE_TASKS } from './explain/importance';
import { WHAT_IF_TASKS } from './explain/what-if/bench';
import { worstRowsTask } from './explain/worst-rows';
import { EFFECT_TASKS } from './explain/effects';
import { REASONS_TASKS } from './explain/reasons';
import { HEALTH_TASKS } from './health';
import { experimentTask } from './lab/experiments';
import { poolTask } from './lab/resampling';
import { trialTask } from './lab/trial';
import { IMPLEMENTATIONS } from './learners';
import { BUDGET_TASKS } from './learners/budget';
import { LOG_TARGET_TASKS } from './learners/log-target';
import { shapeTask } from './learners/tree/studio/learner';
import { STABILITY_TASKS } from './learners/tree/stability';
import { memberTask } from './members/view';
import { predictTask } from './model/predict';
import { PREPARATION_TASKS } from './prepare';
import type { AnyTask } from './run';
import { combinationTask } from './search/combination';
import { lossesTask } from './search/losses';
import { toFileTask, toMemoryTask } from './table/move';
import { replayTask } from './shaping/replay';
import { shapeTableTask } from './shaping/shape';
import { tryFormulaTask } from './shaping/trial';
import { divideTask } from './validation/divide';
import { figuresTask, foldFiguresTask } from './validation/evaluate';
import { overlapTask } from './validation/overlap';
import { HELD_OUT_TASKS } from './validation/held-out';
import { splitTask } from './validation/splits';
import { nestedSampleTask } from './validation/nested-sample';

/** Every task that the engine spawns. */
export const ENGINE_TASKS: AnyTask[] = [
  predictTask,
  toFileTask,
  toMemoryTask,
  shapeTableTask,
  replayTask,
  tryFormulaTask,
  divideTask,
  overlapTask,
  poolTask,
  trialTask,
  experimentTask,
  lossesTask,
  combinationTask,
  shapeTask,
  memberTask,
  curvesTask,
  subgroupsTask,
  chosenTask,
  worstRowsTask,
  ...WHAT_IF_TASKS,
  splitTask,
  nestedSampleTask,
  figuresTask,
  foldFiguresTask,
  thresholdCountsTask,
  chooseThresholdsTask,
  intervalsTask,
  ...EFFECT_TASKS,
  ...HEALTH_TASKS,
  ...HELD_OUT_TASKS,
  ...IMPORTANCE_TASKS,
  ...PREPARATION_TASKS,
  ...REASONS_TASKS,
  ...BUDGET_TASKS,
  ...LOG_TARGET_TASKS,
  ...STABILITY_TASKS,
  ...Object.values(IMPLEMENTATIONS).flatMap(({ tasks }) => tasks),
];
