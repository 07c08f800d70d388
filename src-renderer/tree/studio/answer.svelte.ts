import { untrack } from 'svelte';
import { toFailure } from '$shared/errors';

/**
 * Main's answer to a question that follows the window's state. One request is out at a time, so quick changes leave no
 * backlog. It has to be made while a component starts.
 */
export class Answer<Question, Value> {
  /** The last to arrive, which may be to an earlier question. */
  last = $state.raw<{ question: Question; value: Value } | null>(null);
  #settled = $state.raw<{ key: string; error: string | null } | null>(null);
  readonly #key = $derived.by(() => JSON.stringify(this.question()));
  #asking = false;
  #closed = false;

  constructor(
    private readonly question: () => Question | null,
    private readonly ask: (question: Question) => Promise<Value>,
  ) {
    $effect(() => {
      void [this.#key, this.#settled];
      void untrack(() => this.#catchUp());
    });
    $effect(() => () => void (this.#closed = true));
  }

  get error(): string | null {
    return this.#settled?.key === this.#key ? this.#settled.error : null;
  }

  /** Null until the present question has been answered. */
  get value(): Value | null {
    return this.#settled?.key === this.#key && !this.error ? this.last!.value : null;
  }

  readonly retry = (): void => void (this.#settled = null);

  async #catchUp(): Promise<void> {
    const [question, key] = [this.question(), this.#key];
    if (question === null || this.#asking || key === this.#settled?.key) return;
    this.#asking = true;
    let error: string | null = null;
    try {
      const value = await this.ask(question);
      if (!this.#closed) this.last = { question, value };
    } catch (failure) {
      error = toFailure(failure).message;
    }
    this.#asking = false;
    this.#settled = { key, error };
  }
}
