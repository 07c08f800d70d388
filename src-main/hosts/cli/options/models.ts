import { Option, type Command } from 'commander';
import type { Threshold } from '$shared/decisions';
import { InputError } from '$shared/errors';
import { LEARNERS, type LearnerKind, type Recipe } from '$shared/learners';
import { numberOption } from './flags';
import { kindNamed, recipesOf } from './recipes';

/** After a `--model` these are for that model. Before any, the first two are for all. */
interface OwnFlags {
  set?: string[];
  threshold?: Threshold;
  name?: string;
  pruneAt?: number;
}

const OWN_FLAGS = ['set', 'threshold', 'name', 'pruneAt'] as const;

/** Each `--model` takes away the flags that came before it, so those that are left came after the last. */
export interface ModelFlags extends OwnFlags {
  models?: string;
  model?: { kind: LearnerKind; before: OwnFlags }[];
}

export type NamedRecipe = Recipe & { name: string };

/** For a command that has `--set` and `--threshold`. */
export function addModelFlags(command: Command): Command {
  function add(text: string, earlier: ModelFlags['model'] = []): ModelFlags['model'] {
    const before = Object.fromEntries(OWN_FLAGS.map((key) => [key, command.getOptionValue(key)]));
    for (const key of OWN_FLAGS) command.setOptionValue(key, undefined);
    return [...earlier, { kind: kindNamed(text), before }];
  }
  return command
    .addOption(
      new Option('--model <KIND>', 'one model, with the --set and --threshold that follow; may be repeated')
        .argParser(add)
        .conflicts('tune'),
    )
    .option('--name <NAME>', 'after --model: its name')
    .addOption(
      numberOption('--prune-at <CP>', 'after --model tree: prune at this complexity', { min: 0, max: 1 }, false),
    );
}

/** Names differ in more than letter case, as in the window. */
function named(models: (Recipe & { name?: string })[]): NamedRecipe[] {
  const taken = new Set<string>();
  const claim = (name: string): boolean => !taken.has(name.toLowerCase()) && Boolean(taken.add(name.toLowerCase()));
  for (const { name } of models) {
    if (name === '') throw new InputError('--name needs a name.');
    if (name !== undefined && !claim(name)) throw new InputError(`Two models are named "${name}".`);
  }
  return models.map((model) => {
    const { label } = LEARNERS[model.kind];
    let name = model.name ?? label;
    for (let number = 2; model.name === undefined && !claim(name); number++) name = `${label} ${number}`;
    return { ...model, name };
  });
}

/** The baseline, those of `--models`, and then each `--model`. Thresholds are still those of the positive class. */
export function modelsOf(flags: ModelFlags, usual: LearnerKind[]): NamedRecipe[] {
  const { models, model = [] } = flags;
  const [common, ...groups] = [...model.map(({ before }) => before), flags];
  if (common.name !== undefined || common.pruneAt !== undefined)
    throw new InputError('--name and --prune-at are for one model. Put them after its --model.');
  const single = model.map(({ kind }, place): OwnFlags & { kind: LearnerKind } => ({ ...groups[place], kind }));
  const listed = models?.split(',').map(kindNamed) ?? (single.length > 0 ? [] : usual);
  const baselines = single.filter(({ kind }) => kind === 'baseline');
  if (baselines.length > 1) throw new InputError('There can be only one baseline.');
  const all: typeof single = [
    baselines.at(0) ?? { kind: 'baseline' },
    ...[...[...new Set(listed)].map((kind) => ({ kind })), ...single].filter(({ kind }) => kind !== 'baseline'),
  ];
  const kinds = [...new Set(all.map(({ kind }) => kind))];
  const shared = recipesOf(kinds, common.set);
  return named(
    all.map(({ kind, name, set, threshold = common.threshold, pruneAt }) => {
      if (pruneAt !== undefined && kind !== 'tree') throw new InputError(`--prune-at is for a tree, not for ${kind}.`);
      const settings = { ...shared[kinds.indexOf(kind)].settings, ...recipesOf([kind], set)[0].settings };
      const shape = pruneAt === undefined ? undefined : { cp: pruneAt, edits: [] };
      return { kind, name: name?.trim(), settings, threshold, shape };
    }),
  );
}
