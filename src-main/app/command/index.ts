import type { Command } from '$shared/command';
import { hasTwoClasses, positiveOf, seenFrom } from '$shared/decisions';
import { InputError } from '$shared/errors';
import { someOf } from '$shared/format';
import { LEARNERS } from '$shared/learners';
import { positiveName } from '$shared/metrics';
import { withChosenPositive } from '$shared/project';
import type { AppState } from '$shared/protocol';
import { MEGABYTE, type Limits } from '$shared/resources';
import type { Study } from '$shared/results';
import { isEdited } from '$shared/studio';
import { isAsRead } from '../keeping/data-files';
import type { Project } from '../project';
import { usualMemory } from '../runtime/resources';
import { Files } from './files';
import { costFlags, flag, importLines, recipeFlags, roleFlags, splitFlags, stepLines } from './flags';

type Model = AppState['models'][number];

/** Windows allows a command 32,767. */
const MOST_CHARACTERS = 30_000;

const info = (message: string): Command['notes'][number] => ({ tone: 'info', message });
const warning = (message: string): Command['notes'][number] => ({ tone: 'warning', message });

const isCurrent = ({ result, stale }: Model): boolean => result !== null && !stale;

function modelFlags(model: Model, study: Study): string[] {
  const { kind, name, shape } = model;
  const threshold = hasTwoClasses(study) ? model.threshold : undefined;
  return [
    ...recipeFlags(model),
    ...flag('prune-at', shape?.cp),
    ...flag('threshold', typeof threshold === 'number' ? seenFrom(positiveOf(study), threshold) : threshold),
    ...flag('name', name === LEARNERS[kind].label ? undefined : name),
  ];
}

/** A line for each model, or one list of kinds where none has flags of its own. */
function modelLines(models: Model[], study: Study): string[][] {
  const lines = models.map((model) => modelFlags(model, study));
  if (lines.some(({ length }) => length > 2)) return lines.filter((line) => line.length > 2 || line[1] !== 'baseline');
  const kinds = models.map(({ kind }) => kind).filter((kind) => kind !== 'baseline' || models.length === 1);
  return [flag('models', kinds.join())];
}

/** Why flags would not give the figures that are on show. */
function beyondFlags(models: Model[], project: Project, lines: string[][]): string | undefined {
  const edited = models.find(({ shape }) => isEdited(shape));
  if (edited) return `Flags cannot describe the edits of "${edited.name}"`;
  const tuned = models.find((model) => isCurrent(model) && model.result!.tuned);
  if (tuned) return `Flags cannot describe the search that the figures of "${tuned.name}" are corrected for`;
  const inside = project.data.all.find(({ path, record }) => record.embedded && path !== record.path);
  if (inside) return `${inside.record.name} is kept inside the project`;
  const text = lines.flat().join(' ');
  if (text.length > MOST_CHARACTERS) return 'The flags would be too long for a terminal';
  if (text.includes('\0') || project.choices().options.columns?.some(({ order }) => order?.length))
    return 'Flags cannot describe how the columns are read';
}

/** The budget is named where the user has set it, or where it has cost the models rows. */
function memoryFlags({ memory }: Limits, models: Model[], { notices }: Study): string[] {
  const mattered =
    models.some(({ result }) => result?.details.fittedRows !== undefined) ||
    notices.some(({ message }) => message.includes('memory budget'));
  return memory !== undefined || mattered ? flag('memory', `${(memory ?? usualMemory()) / MEGABYTE}MB`) : [];
}

function throughProject(reason: string, { project }: AppState, more: string[]): Command {
  if (!project?.file || project.unsaved) {
    const remedy = 'Save the project, and this gives a command that runs it.';
    return { lines: [], notes: [warning(`${reason}. ${remedy}`)] };
  }
  const files = new Files();
  return {
    lines: [['coppice', 'run', files.spelled(project.file), ...more]],
    notes: [`${reason}, so this runs the saved project.`, ...files.notes()].map(info),
  };
}

/** The command that gives the figures of one model or, with null, of all that have a current result. */
export async function commandFor(
  project: Project,
  state: AppState,
  limits: Limits,
  id: string | null,
): Promise<Command> {
  const analysis = project.analysis();
  const { plan } = state;
  if (!plan || 'error' in plan) throw new InputError(plan?.error ?? 'The rows are still being divided.');
  const study = withChosenPositive(plan.study, project.choices().positive);
  const { source, design } = analysis;
  const { columns } = state.data!.summary!;
  const asked = state.models.filter((model) => (id === null ? isCurrent(model) : model.id === id));
  if (asked.length === 0) throw new InputError('There are no current results to repeat. Run the models first.');
  const models = state.models.filter((model) => model.kind === 'baseline' || asked.includes(model));

  const files = new Files();
  const data = files.spelled(source.path);
  const test = design.test.kind === 'file' ? { ...design.test, path: files.spelled(design.test.path) } : design.test;
  const memory = memoryFlags(limits, models, study);
  const positive = study.namedPositive === undefined ? undefined : positiveName(study);
  const lines = [
    ['coppice', 'compare', data, ...flag('target', design.target), ...flag('task', design.task ?? undefined)],
    ...importLines(source.options, columns),
    ...stepLines(source.options, columns, design),
    roleFlags(columns, design),
    [...splitFlags({ ...design, test }), ...memory],
    [...flag('positive', positive), ...costFlags(design)],
    ...modelLines(models, study),
  ].filter(({ length }) => length > 0);

  const reason = beyondFlags(models, project, lines);
  const only = models.length < state.models.length ? asked.flatMap(({ name }) => flag('only', name)) : [];
  const command = reason
    ? throughProject(reason, state, [...only, ...memory])
    : { lines, notes: files.notes().map(info) };
  if (command.lines.length === 0) return command;

  const leftOut = state.models.filter((model) => id === null && model.result && model.stale).map(({ name }) => name);
  if (leftOut.length > 0) command.notes.push(info(`Left out, being out of date: ${someOf(leftOut, 5)}.`));
  if (asked.some(({ stale }) => stale))
    command.notes.push(warning('The results on show are out of date. This gives those of the next run.'));
  for (const held of project.data.all) {
    if (!(await isAsRead(held).catch(() => false)))
      command.notes.push(
        warning(`${held.record.name} has changed or moved since it was read, so the figures may differ.`),
      );
  }
  return command;
}
