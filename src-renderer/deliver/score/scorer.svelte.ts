import { Cancelled, toFailure } from '$shared/errors';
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
import { app, attempt, main, saveByPath } from '../../store.svelte';
import { delivery } from '../delivery.svelte';

export const nameOf = (path: string): string => path.replace(/^.*[\\/]/, '');
const stemOf = (name: string): string => name.replace(/(\.\w+)?(\.gz)?$/i, '');

/** A model and a file. Each answer is shown only for as long as this very object is the one that is asked. */
interface Question {
  model: ModelReference;
  modelName: string;
  source: TableSource | null;
}

export interface Scored {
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
  #outcome = $state.raw<{ question: Question; scored?: Scored; error?: string }>();
  readonly match = $derived(this.#match?.question === this.question ? this.#match : undefined);
  readonly outcome = $derived(this.#outcome?.question === this.question ? this.#outcome : undefined);
  /** As the controls for import options know a file. */
  readonly file = $derived.by((): DataState | null => {
    if (!this.source) return null;
    const { path, options } = this.source;
    const preview = this.#match?.question.source?.path === path ? (this.#match.matching?.preview ?? null) : null;
    return { fileName: nameOf(path), options, preview, summary: null, error: null };
  });
  readonly canScore = $derived(!this.running && this.match?.matching?.error === null);

  async matchFile(question: Question): Promise<void> {
    const answer = await main
      .matchFile(question.model, question.source)
      .catch((error: unknown) => ({ error: toFailure(error).message }));
    if (question === this.question) this.#match = { question, ...answer };
  }

  async useFile(path: Promise<string | null>): Promise<void> {
    const chosen = await attempt(path);
    if (chosen) this.source = { path: chosen, options: {} };
  }

  readonly chooseFile = (): Promise<void> => this.useFile(bridge.chooseTable());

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
    const { question, format } = this;
    if (!question?.source) return;
    const { model, source } = question;
    const { outputs } = this;
    const asked = { ...outputs, reasons: this.match?.outline?.reasons ? outputs.reasons : 0 };
    this.running = true;
    const saved = await saveByPath(`${stemOf(nameOf(source.path))} scored.${format}`, (path) => {
      this.#outcome = undefined;
      return main.score(model, source, path, asked).catch((error: unknown) => {
        const { kind, message } = toFailure(error);
        // The tab says it, beside the options that may mend it.
        if (kind !== 'cancelled') this.#outcome = { question, error: message };
        throw question === this.question && app.screen === 'deliver' ? new Cancelled() : error;
      });
    });
    this.running = false;
    if (saved) this.#outcome = { question, scored: { scoring: saved.result, place: saved.place } };
  };
}

export const scorer = new Scorer();
