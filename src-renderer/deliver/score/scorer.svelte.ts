import { Cancelled, InputError, toFailure } from '$shared/errors';
import { isProjectFile } from '$shared/project';
import type { DataState } from '$shared/protocol';
import {
  MODEL_EXTENSION,
  USUAL_OUTPUTS,
  type Matching,
  type ModelOutline,
  type ModelReference,
  type Scoring,
} from '$shared/scoring';
import type { ImportOptions, TableSource } from '$shared/table';
import { bridge } from '../../bridge';
import { openPath } from '../../commands';
import { oneTable } from '../../frame/one-table';
import { app, attempt, main, saveByPath } from '../../store.svelte';
import { delivery } from '../delivery.svelte';

export const nameOf = (path: string): string => path.replace(/^.*[\\/]/, '');
const stemOf = (name: string): string => name.replace(/(\.\w+)?(\.gz)?$/i, '');

/** A model and a file. An answer belongs to this very object. */
interface Question {
  model: ModelReference;
  modelName: string;
  source: TableSource | null;
}

export interface Scored {
  modelName: string;
  scoring: Scoring;
  /** The file that was written, or null if the browser downloaded it. */
  place: string | null;
}

/** The choices of the Score tab, and what came of them. It outlives the tab. */
class Scorer {
  /** Takes the place of the project's model. */
  modelPath = $state<string | null>(null);
  source = $state.raw<TableSource | null>(null);
  outputs = $state({ ...USUAL_OUTPUTS });
  format = $state<'csv' | 'xlsx'>('csv');
  running = $state(false);
  wantedLevel = $state<number>();

  readonly #id = $derived(delivery.model?.id);
  /** A model that is run again keeps its id. */
  readonly #result = $derived(delivery.model?.result);
  readonly #name = $derived(delivery.model?.name ?? '');
  readonly question = $derived.by((): Question | null => {
    const { modelPath, source } = this;
    if (modelPath !== null) return { model: { path: modelPath }, modelName: nameOf(modelPath), source };
    return this.#id && this.#result ? { model: { id: this.#id }, modelName: this.#name, source } : null;
  });

  #match = $state.raw<{ question: Question; outline?: ModelOutline; matching?: Matching | null; error?: string }>();
  #failure = $state.raw<{ question: Question; message: string }>();
  #scored = $state.raw<Scored & { source: TableSource }>();
  readonly match = $derived(this.#match?.question === this.question ? this.#match : undefined);
  readonly error = $derived(
    this.match?.matching?.error ?? (this.#failure?.question === this.question ? this.#failure.message : null),
  );
  /** It stays when another model is picked, or becomes the best, and says which one it is of. */
  readonly scored = $derived(this.#scored?.source === this.source ? this.#scored : undefined);
  /** As the controls for import options know a file. */
  readonly file = $derived.by((): DataState | null => {
    if (!this.source) return null;
    const { path, options } = this.source;
    const preview = this.#match?.question.source?.path === path ? (this.#match.matching?.preview ?? null) : null;
    return { fileName: nameOf(path), options, preview, summary: null, error: null };
  });
  /** The levels of intervals to choose from. A model file holds only one. */
  readonly levels = $derived(
    this.modelPath === null ? (this.#result?.intervals ?? []).map(({ rule }) => rule.level) : [],
  );
  /** Without one, the model's own applies. */
  readonly level = $derived(this.levels.find((level) => level === this.wantedLevel));
  readonly canScore = $derived(!this.running && this.match?.matching?.error === null);

  async matchFile(question: Question): Promise<void> {
    const answer = await main
      .matchFile(question.model, question.source)
      .catch((error: unknown) => ({ error: toFailure(error).message }));
    if (question === this.question) this.#match = { question, ...answer };
  }

  readonly chooseFile = async (): Promise<void> => {
    const path = await attempt(bridge.chooseTable());
    if (path) this.source = { path, options: {} };
  };

  readonly takeDropped = (files: FileList): Promise<void> =>
    attempt(async () => {
      if (this.running) throw new InputError('A file is being scored. Wait for it, or cancel it.');
      const path = await bridge.pathOf(...oneTable([...files], 'Drop'));
      if (isProjectFile(path)) await openPath(path);
      else if (path.endsWith(`.${MODEL_EXTENSION}`)) this.modelPath = path;
      else this.source = { path, options: {} };
    });

  readonly setOptions = (options: ImportOptions): void => {
    this.source &&= { path: this.source.path, options };
  };

  readonly chooseModel = async (): Promise<void> => {
    this.modelPath = (await attempt(bridge.chooseModel())) ?? this.modelPath;
  };

  readonly saveModel = async (): Promise<void> => {
    const { id, name } = delivery.model!;
    const suggested = `${stemOf(app.data?.fileName ?? '')} ${name}.${MODEL_EXTENSION}`;
    await saveByPath(suggested.trim(), (path) => main.saveModel(id, path));
  };

  readonly score = async (): Promise<void> => {
    const { question, format, outputs } = this;
    if (!question?.source) return;
    const { model, modelName, source } = question;
    const asked = { ...outputs, level: this.level, reasons: this.match?.outline?.reasons ? outputs.reasons : 0 };
    this.running = true;
    const saved = await saveByPath(`${stemOf(nameOf(source.path))} scored.${format}`, (path) => {
      this.#failure = this.#scored = undefined;
      return main.score(model, source, path, asked).catch((error: unknown) => {
        const { kind, message } = toFailure(error);
        if (kind !== 'cancelled') this.#failure = { question, message };
        // On show, the tab says it beside the options that may mend it, and no toast is needed.
        const shown = question === this.question && app.screen === 'deliver' && delivery.tab === 'Score';
        throw shown ? new Cancelled() : error;
      });
    });
    this.running = false;
    if (saved) this.#scored = { source, modelName, scoring: saved.result, place: saved.place };
  };
}

export const scorer = new Scorer();
