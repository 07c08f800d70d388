import type { Analysis } from '$shared/analysis';
import type { SettingValues } from '$shared/settings';
import type { Competition, NodeAddress, Shape } from '$shared/studio';
import type { StudioCalls, TreeSource } from '$shared/worker-protocol';
import { candidatesBetween, type profileOf } from '../../engine/learners/tree/studio/profile';
import type { Run, ThreadTask } from '../../engine/run';
import { gridPage } from '../../engine/table/page';
import type { Setup } from '../../engine/validation/study';
import { treeSetup } from '../store/fits';
import type { Tables } from '../store/tables';
import {
  competitionTask,
  editTask,
  growTask,
  findTask,
  profileTask,
  type FoundNode,
  type StoredTree,
  type StudioInput,
} from '../tasks/studio';

const KEPT_ANSWERS = 24;

/** The studio's work on one division of the rows. Recent answers are kept, since each builds on others. */
class Bench {
  private readonly answers = new Map<string, Promise<unknown>>();

  constructor(
    private readonly setup: Setup,
    /** By place in the setup's learning rows, which may be a copied sample: the row of the table. */
    readonly tableRows: Int32Array,
    private readonly run: Run,
  ) {}

  grown({ settings, leaves }: TreeSource): Promise<StoredTree> {
    return this.answer(growTask, settings, leaves, async () => ({ leaves }));
  }

  /** Edits mostly come one at a time, so the tree without the last one is usually at hand. */
  edited(source: TreeSource, shape: Shape): Promise<StoredTree> {
    const { settings } = source;
    const before = { ...shape, edits: shape.edits.slice(0, -1) };
    const continues = shape.edits.length > 1 && this.answers.has(keyOf(editTask, settings, before));
    return this.answer(editTask, settings, shape, async () => ({
      packed: (await (continues ? this.edited(source, before) : this.grown(source))).packed,
      shape,
      continues,
    }));
  }

  find(source: TreeSource, node: NodeAddress): Promise<FoundNode> {
    return this.answer(findTask, source.settings, node, async () => ({
      packed: (await (node.shape ? this.edited(source, node.shape) : this.grown(source))).packed,
      path: node.path,
    }));
  }

  competition(source: TreeSource, node: NodeAddress): Promise<Competition> {
    return this.answer(competitionTask, source.settings, node, () => this.find(source, node));
  }

  profile(source: TreeSource, node: NodeAddress, column: number): Promise<ReturnType<typeof profileOf>> {
    return this.answer(profileTask, source.settings, [node, column], async () => ({
      ...(await this.find(source, node)),
      column,
    }));
  }

  private answer<Input, Output>(
    task: ThreadTask<StudioInput & Input, Output>,
    settings: SettingValues,
    question: unknown,
    input: () => Promise<Input>,
  ): Promise<Output> {
    const { answers, setup, run } = this;
    const key = keyOf(task, settings, question);
    const answer = answers.get(key) ?? input().then((own) => run.spawn(task, { setup, settings, ...own }, 'urgent'));
    answers.delete(key);
    answers.set(key, answer);
    answer.catch(() => answers.delete(key));
    const [oldest] = answers.keys();
    if (answers.size > KEPT_ANSWERS) answers.delete(oldest);
    return answer as Promise<Output>;
  }
}

const keyOf = (task: { name: string }, settings: SettingValues, question: unknown): string =>
  JSON.stringify([task.name, settings, question]);

/** Every call says all that it depends on, so a new process answers it just as the old one did. */
export function studioCalls(tables: Tables, run: Run): StudioCalls {
  const benches = new WeakMap<Setup['learning'], Promise<Bench>>();
  async function benchFor(analysis: Analysis): Promise<Bench> {
    const setup = await tables.setup(analysis, run);
    const bench =
      benches.get(setup.learning) ?? treeSetup(setup, run).then((own) => new Bench(own.setup, own.tableRows, run));
    benches.set(setup.learning, bench);
    bench.catch(() => benches.delete(setup.learning));
    return bench;
  }

  return {
    grownTree: async (source) => (await (await benchFor(source.analysis)).grown(source)).view,
    editedTree: async (source, shape) => (await (await benchFor(source.analysis)).edited(source, shape)).view,
    competition: async (source, node) => (await benchFor(source.analysis)).competition(source, node),
    profile: async (source, node, column) =>
      (await (await benchFor(source.analysis)).profile(source, node, column)).profile,
    async candidates(source, node, column, start, end) {
      const { table } = await (await benchFor(source.analysis)).profile(source, node, column);
      return candidatesBetween(table, start, end);
    },
    async nodePage(source, node, range) {
      const { analysis } = source;
      const bench = await benchFor(analysis);
      const { members } = await bench.find(source, node);
      const { table } = await tables.table(analysis.source, analysis.fingerprint);
      const rows = Array.from(members.subarray(range.rowStart, range.rowEnd), (entry) => bench.tableRows[entry >> 1]);
      return { rows, cells: rows.flatMap((row) => gridPage(table, { ...range, rowStart: row, rowEnd: row + 1 })) };
    },
  };
}
