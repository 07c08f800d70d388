import { InputError } from '$shared/errors';
import { LEARNER_KINDS, LEARNERS, type LearnerKind, type Recipe } from '$shared/learners';
import { allowedValues, isNested, resolveSettings, type LearnerSpec } from '$shared/settings';

export function kindNamed(name: string): LearnerKind {
  const kind = LEARNER_KINDS.find((candidate) => candidate === name.trim().toLowerCase());
  if (!kind) throw new InputError(`There is no model "${name}". The models are ${LEARNER_KINDS.join(', ')}.`);
  return kind;
}

/**
 * Applies each `KIND.KEY=VALUE` to that kind, and each `KEY=VALUE` to all the kinds that have the setting.
 * A recipe holds what was given and no more, which tells a search what to leave alone.
 */
export function recipesOf(kinds: LearnerKind[], assignments: string[] = []): Recipe[] {
  const given = new Map(kinds.map((kind) => [kind, new Map<string, string>()]));
  const ownersOf = (key: string): LearnerKind[] => kinds.filter((kind) => Object.hasOwn(LEARNERS[kind].settings, key));
  for (const assignment of assignments) {
    const parts = /^(?:([^.=]+)\.)?([^=]+)=(.*)$/s.exec(assignment);
    if (!parts) throw new InputError(`--set takes KEY=VALUE, such as trees=200; not "${assignment}".`);
    const [, first, rest, value] = parts;
    // `tree.cp` is for the tree if one is to be fitted, and otherwise for the trees within a model such as bagging.
    const nested = !kinds.some((kind) => kind === first) && ownersOf(`${first}.${rest}`).length > 0;
    const [prefix, key] = nested ? [undefined, `${first}.${rest}`] : [first, rest];
    // A lone model is given even an unknown key, so that the refusal lists the keys that it has.
    const owners = prefix ? [kindNamed(prefix)] : kinds.length === 1 ? kinds : ownersOf(key);
    if (owners.length === 0) throw new InputError(`None of ${kinds.join(', ')} has a setting "${key}".`);
    for (const kind of owners) {
      if (!given.get(kind)?.set(key, value))
        throw new InputError(`--set ${assignment} is for ${kind}, which is not among the models to fit.`);
    }
  }
  return [...given].map(([kind, settings]) => {
    const checked = resolveSettings(LEARNERS[kind], Object.fromEntries(settings));
    return { kind, settings: Object.fromEntries([...settings.keys()].map((key) => [key, checked[key]])) };
  });
}

const wrapped = (text: string, indent: string): string[] =>
  (text.match(new RegExp(`\\S.{0,${78 - indent.length}}(?= |$)`, 'g')) ?? []).map((line) => indent + line);

export function settingsHelp(): string {
  const sections = Object.entries<LearnerSpec>(LEARNERS).map(([kind, { summary, settings }]) => {
    const own = Object.entries(settings).filter(([key]) => !isNested(key));
    const lines = own.flatMap(([key, setting]) => [
      ...wrapped(`${key}=${setting.initial}  (${allowedValues(setting)})`, '    '),
      ...wrapped(setting.task ? `${setting.help} For ${setting.task} only.` : setting.help, '        '),
    ]);
    if (own.length < Object.keys(settings).length)
      lines.push(...wrapped('LEARNER.KEY=VALUE  (a setting of that learner, such as tree.maxDepth=4)', '    '));
    return [...wrapped(`${kind}: ${summary}`, '  '), ...lines].join('\n');
  });
  return `\nModels, and their settings for --set with the defaults:\n\n${sections.join('\n\n')}`;
}
