import { untrack } from 'svelte';
import { SvelteMap } from 'svelte/reactivity';
import { toFailure } from '$shared/errors';
import type { ImportanceView, Shuffled } from '$shared/importance';
import { main } from '../../store.svelte';

const ROUND_SECONDS = { first: 0.3, longest: 1 };
/** After this much work on a model, it is measured further only on request. */
const ALLOWED_SECONDS = 10;

/** `key` changes with the model's predictions. */
export interface Subject {
  id: string;
  key: string;
}

/**
 * Asks main for importance in growing rounds, one at a time, for as long as the component that made it is shown.
 * Every model gets a short round before any gets a longer one.
 */
export class Rounds {
  readonly #answers = new SvelteMap<string, { view: string; shuffled: Shuffled }>();
  readonly #errors = new SvelteMap<string, string>();
  readonly #spent = new SvelteMap<string, number>();
  #allowed = $state(ALLOWED_SECONDS);
  #asking = false;
  #closed = false;

  /** The first of `subjects` is the one that the user is looking at. */
  constructor(
    private readonly subjects: () => Subject[],
    private readonly view: () => ImportanceView,
  ) {
    $effect(() => {
      if (this.#next()) void untrack(() => this.#carryOn());
    });
    $effect(() => () => void (this.#closed = true));
  }

  get working(): boolean {
    return this.#next() !== null;
  }

  answerOf({ key }: Subject): Shuffled | null {
    const answer = this.#answers.get(key);
    return answer?.view === JSON.stringify(this.view()) ? answer.shuffled : null;
  }

  errorOf({ key }: Subject): string | null {
    return this.#errors.get(key) ?? null;
  }

  readonly retry = (): void => this.#errors.clear();

  readonly goFurther = (): void => void (this.#allowed *= 4);

  #spentOn({ key }: Subject): number {
    return this.#spent.get(key) ?? 0;
  }

  #next(): { subject: Subject; seconds: number } | null {
    const subjects = this.subjects().filter((subject) => !this.errorOf(subject));
    const unanswered = subjects.find((subject) => !this.answerOf(subject));
    // Another view of what has been measured needs no more measuring.
    if (unanswered) return { subject: unanswered, seconds: this.#spentOn(unanswered) ? 0 : ROUND_SECONDS.first };
    const subject = subjects
      .filter((subject) => this.answerOf(subject)!.done < 1 && this.#spentOn(subject) < this.#allowed)
      .sort((a, b) => this.#spentOn(a) - this.#spentOn(b))
      .at(0);
    return subject ? { subject, seconds: Math.min(ROUND_SECONDS.longest, 2 * this.#spentOn(subject)) } : null;
  }

  async #carryOn(): Promise<void> {
    if (this.#asking) return;
    this.#asking = true;
    for (let next; !this.#closed && (next = this.#next());) {
      const { subject, seconds } = next;
      const [view, started] = [this.view(), performance.now()];
      try {
        const shuffled = await main.importance(subject.id, view, seconds);
        // A first round may include a fit, which is no measuring.
        const took = this.#spentOn(subject) ? (performance.now() - started) / 1000 : seconds;
        this.#spent.set(subject.key, this.#spentOn(subject) + took);
        this.#answers.set(subject.key, { view: JSON.stringify(view), shuffled });
      } catch (failure) {
        this.#errors.set(subject.key, toFailure(failure).message);
      }
    }
    this.#asking = false;
  }
}
