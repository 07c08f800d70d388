import { parentPort, workerData } from 'node:worker_threads';
import { Cancelled, toFailure } from '$shared/errors';
import type { TaskContext } from '../engine/run';
import { installDisk } from '../engine/table/stored';
import { ENGINE_TASKS } from '../engine/tasks';
import { disk } from '../io/cache/disk';
import { promptCollection } from './pool/garbage';
import { PROGRESS_PARTS, type Assignment, type Outcome, type ThreadData } from './pool/messages';
import { FILE_TASKS } from './tasks/files';
import { STUDIO_TASKS } from './tasks/studio';

const tasks = new Map([...ENGINE_TASKS, ...FILE_TASKS, ...STUDIO_TASKS].map((task) => [task.name, task]));
const { waiting, budget } = workerData as ThreadData;
installDisk(disk);

async function perform({ task, input, cancelled, progress, part }: Assignment): Promise<Outcome> {
  const context: TaskContext = {
    advance(share) {
      if (Atomics.load(cancelled, 0)) throw new Cancelled();
      if (share > 0) Atomics.add(progress, 0, Math.round(share * part * PROGRESS_PARTS));
    },
    othersWaiting: () => Atomics.load(waiting, 0) > 0,
    memory: budget.work,
  };
  try {
    const started = performance.now();
    const output = await tasks.get(task)!.run(input as never, context);
    return { output, seconds: (performance.now() - started) / 1000 };
  } catch (error) {
    return { failure: toFailure(error) };
  }
}

parentPort!.on('message', async (assignment: Assignment) => {
  parentPort!.postMessage(await perform(assignment));
  setImmediate(promptCollection, budget.crowded);
});
