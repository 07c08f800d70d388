import { withMemory } from '../../kernels/arena';
import { defineTask, type Run } from '../../run';
import { dismiss, isDismissed, newBoard } from '../../team';
import type { Problem, Solver } from './dual';
import { radialBytes, teamAt, type Site } from './kernel-rows';
import type { Lesson } from './lesson';
import { linearBytes, LinearSolver } from './linear';
import { RadialSolver } from './radial';

/** Below this many rows, a round of the radial solver is too short to share. */
const ROWS_FOR_HELP = 3000;

/** A memory in which one machine at a time is solved, with the radial kernel if there is a `gamma`. */
export interface Workplace extends Pick<Site, 'memory' | 'board'> {
  gamma?: number;
}

export const solverAt = ({ memory, board, gamma }: Workplace, problem: Problem): Solver =>
  gamma === undefined
    ? new LinearSolver(memory, problem)
    : new RadialSolver({ memory, board, count: problem.places.length, width: problem.width }, problem, gamma);

/** True once there is no more to do. */
export const helpTask = defineTask('svm.help', (site: Site, context) => {
  if (!isDismissed(site.board)) teamAt(site).help(context);
  return isDismissed(site.board);
});

/** Where the lesson has one large radial machine, idle threads help with its kernel values. */
export function withWorkplace<T>(
  { mostRows: count, preparation: { width }, classes }: Lesson,
  gamma: number | undefined,
  run: Run,
  work: (workplace: Workplace) => Promise<T>,
): Promise<T> {
  return withMemory((gamma === undefined ? linearBytes : radialBytes)(count, width), (memory) => {
    const board = newBoard();
    const leading = work({ memory, board, gamma });
    const offerHelp = async (): Promise<void> => {
      while (!(await run.spawn(helpTask, { memory, board, count, width }, 'spare')));
    };
    // A helper fails only where the job has, and the leader reports that.
    if (gamma !== undefined && classes.length <= 2 && count >= ROWS_FOR_HELP)
      for (let seat = 1; seat < run.threads; seat++) offerHelp().catch(() => {});
    return leading.finally(() => dismiss(board));
  });
}
