import { InputError } from '$shared/errors';
import { DEFAULT_KINDS, LEARNERS, type LearnerKind, type Recipe } from '$shared/learners';
import type { ModelChoice } from '$shared/project';
import type { ModelChange } from '$shared/protocol';
import type { Curve } from '$shared/results';
import { departures, resolveSettings, type SettingValues } from '$shared/settings';
import { isEdited, type Shape } from '$shared/studio';
import { settingOf } from '$shared/sweep/sweep';
import type { Outcome } from '../../io/project/work';
import type { DraftHistory } from './drafts';

/** What a model was run on. Equal keys give equal results. */
export type RunKey = Outcome['key'];

export interface ProjectModel extends Recipe {
  id: string;
  name: string;
  /** The latest request to run it. What arrives for any other is ignored. */
  request: { key: RunKey; progress: number; curve?: Curve } | null;
  outcome: Outcome | null;
  failure: { key: RunKey; message: string } | null;
  history?: DraftHistory;
  /** The analysis on which a search chose its settings. */
  searchedOn?: string;
  /** Whether a search may put a better model of its kind in its place. */
  replaceable?: boolean;
  /** The values that were taken from sweeps. */
  picked?: SettingValues;
}

export const recipeOf = ({ kind, settings, shape, tuned, threshold }: Recipe): Recipe => ({
  kind,
  settings,
  ...(shape && { shape }),
  ...(tuned && { tuned }),
  ...(threshold !== undefined && { threshold }),
});

/** For a question about the model's result. */
export const fittedRecipeOf = (model: ProjectModel): Recipe => ({
  ...recipeOf(model),
  ...(model.outcome?.saved && { saved: model.outcome.saved }),
});

export const settingsKey = ({ kind, settings }: Recipe): string =>
  JSON.stringify(resolveSettings(LEARNERS[kind], settings));

/** The keys of the settings that still have the values that were taken from sweeps. */
export function pickedOf({ kind, settings, tuned, picked = {} }: ProjectModel): { picked?: string[] } {
  const keys = Object.keys(picked).filter((key) => (settings[key] ?? settingOf(kind, key).initial) === picked[key]);
  return keys.length > 0 && !tuned ? { picked: keys } : {};
}

/** Ids are never used twice, so that a late request cannot reach a model of another project. */
let modelsMade = 0;

function blank(name: string, kind: LearnerKind, settings: SettingValues): ProjectModel {
  return { id: `model-${++modelsMade}`, name, kind, settings, request: null, outcome: null, failure: null };
}

/** The models of a project. Their names are unique, and exactly one is the baseline. */
export class ModelList {
  readonly all: ProjectModel[] = [];
  /** They keep their results, for the case that their removal is undone. */
  readonly removed = new Map<string, ProjectModel>();

  constructor() {
    for (const kind of DEFAULT_KINDS) this.add(kind);
  }

  get(id: string): ProjectModel {
    const model = this.all.find((candidate) => candidate.id === id);
    if (!model) throw new InputError('That model is no longer in the list.');
    return model;
  }

  add(kind: LearnerKind, settings: SettingValues = {}, stem: string = LEARNERS[kind].label): ProjectModel {
    if (kind === 'baseline' && this.all.some((model) => model.kind === kind)) {
      throw new InputError('The list already has its baseline.');
    }
    let name = stem;
    for (let number = 2; this.named(name); number++) name = `${stem} ${number}`;
    const model = blank(name, kind, settings);
    this.all.push(model);
    return model;
  }

  copy(id: string): ProjectModel {
    const { kind, settings, shape, threshold, picked, name } = this.get(id);
    return Object.assign(
      this.add(kind, settings, `${name.replace(/ copy( \d+)?$/, '')} copy`),
      { threshold, picked },
      shape && { shape },
    );
  }

  /** A copy of a tree in another shape. */
  reshaped(id: string, shape: Shape): ProjectModel {
    const { kind, settings, name } = this.get(id);
    const stem = `${name.replace(/ (edited|resized)( \d+)?$/, '')} ${isEdited(shape) ? 'edited' : 'resized'}`;
    return Object.assign(this.add(kind, settings, stem), { shape });
  }

  /** The place for a model that a search has cross-validated; none where tuning has merely come back to the defaults. */
  found({ kind, settings, tuned }: Recipe, analysisKey: string): ProjectModel | undefined {
    const ofKind = this.all.filter((model) => model.kind === kind && !model.shape);
    if (!tuned)
      return (
        ofKind.find((model) => !model.searchedOn && settingsKey(model) === settingsKey({ kind, settings })) ??
        this.add(kind, settings)
      );
    if (Object.keys(settings).length === 0) return undefined;
    const name = kind === 'stack' ? 'Best combination' : `${LEARNERS[kind].label}, tuned`;
    const model = ofKind.find(({ replaceable }) => replaceable) ?? this.add(kind, settings, name);
    return Object.assign(model, { settings, tuned, picked: settings, searchedOn: analysisKey, replaceable: true });
  }

  change(id: string, change: ModelChange): void {
    const model = this.get(id);
    const settings = change.set ? { ...model.settings, ...change.set } : change.settings;
    const name = change.name?.trim() ?? model.name;
    if (name === '') throw new InputError('A model needs a name.');
    if ((this.named(name) ?? model) !== model) throw new InputError(`Another model is already named "${name}".`);
    if (settings) model.settings = departures(LEARNERS[model.kind], settings);
    // Once the user has a hand in it, it is theirs: no search replaces it, or vouches for other settings.
    if (settings) delete model.tuned;
    if (settings || name !== model.name) model.replaceable = false;
    model.name = name;
  }

  remove(id: string): void {
    const model = this.get(id);
    if (model.kind === 'baseline') throw new InputError('The baseline stays: the other models are judged against it.');
    model.request = null;
    this.all.splice(this.all.indexOf(model), 1);
    this.removed.set(id, model);
  }

  choices(): ModelChoice[] {
    return this.all.map((model) => {
      const { id, name, picked } = model;
      return { id, name, ...recipeOf(model), ...(picked && { picked }) };
    });
  }

  /** Makes the list that of the choices, in their order. A model that it has never held gets a new id. */
  setChoices(choices: ModelChoice[]): void {
    for (const model of this.all.splice(0)) this.removed.set(model.id, model);
    for (const { id, name, kind, settings, shape, tuned, threshold, picked } of choices) {
      const model = this.removed.get(id)?.kind === kind ? this.removed.get(id)! : blank(name, kind, settings);
      this.removed.delete(model.id);
      this.all.push(Object.assign(model, { name, settings, shape, tuned, threshold, picked }));
    }
    for (const model of this.removed.values()) model.request = null;
  }

  private named(name: string): ProjectModel | undefined {
    return this.all.find((model) => model.name.toLowerCase() === name.toLowerCase());
  }
}
