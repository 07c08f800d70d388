import { targetMeanTask } from '../../table/target';
import type { Learner } from '../learner';

export const baseline: Learner<object> = {
  tasks: [targetMeanTask],
  cost: () => 0.001,
  need: () => () => 0,
  pages: true,
  async fit({ data: { target, weights, classes, rows } }, run) {
    const base = await run.spawn(targetMeanTask, { target, weights, classes, rows });
    return {
      predictor: { form: 'trees', base, scale: 1, leafWidth: base.length, link: 'identity', groves: [] },
      details: { facts: [] },
    };
  },
};
