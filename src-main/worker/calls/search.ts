import { Cancelled } from '$shared/errors';
import type { Recipe } from '$shared/learners';
import type { Search } from '$shared/search';
import { Searcher } from '../../engine/search';
import type { Venue } from '../../engine/search/venue';
import type { Outcome } from '../../engine/validation/cross-validate';
import type { Setup } from '../../engine/validation/study';
import type { Job } from '../pool/job';
import { fitsAtOnce } from '../pool/schedule';
import { validate } from './compare';

const REPORT_MILLISECONDS = 500;

interface Listener {
  searching(search: Search): void;
  found(recipe: Recipe, outcome: Outcome): void;
}

/** Runs a search whose budget of `seconds` began at `started`, by `Date.now`. */
export async function search(
  setup: Setup,
  learners: Recipe[],
  { seconds, started }: { seconds: number; started: number },
  job: Job,
  listener: Listener,
): Promise<Search> {
  const elapsed = (): number => (Date.now() - started) / 1000;
  const limit = fitsAtOnce(setup, job);

  /** Null if the time runs out first. */
  async function before<T>(until: number, work: (part: Job) => Promise<T>): Promise<T | null> {
    if (elapsed() >= until) return null;
    const part = job.inner();
    const timer = until < Infinity ? setTimeout(() => part.cancel(), 1000 * (until - elapsed())) : undefined;
    try {
      return await work(part);
    } catch (error) {
      if (error instanceof Cancelled && !job.isCancelled) return null;
      throw error;
    } finally {
      clearTimeout(timer);
      part.cancel();
    }
  }

  const venue: Venue = {
    run: job.strand(),
    elapsed,
    attempt: (until, work) =>
      before(until, async (part) => {
        const strand = part.strand();
        return { value: await work(strand), seconds: strand.seconds };
      }),
    async publish(until, recipe, earlier) {
      const outcome = await before(until, (part) => validate(setup, recipe, { job: part, limit, earlier }));
      if (outcome) listener.found(recipe, outcome);
      return outcome;
    },
  };
  const searcher = new Searcher(setup, learners, seconds, venue);
  job.measureBy(() => Math.min(0.99, elapsed() / seconds));
  const timer = setInterval(() => listener.searching(searcher.state()), REPORT_MILLISECONDS);
  try {
    await searcher.run();
    return searcher.state();
  } finally {
    clearInterval(timer);
  }
}
