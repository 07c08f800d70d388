import type { Recipe } from '$shared/learners';
import { resolveRecipe } from '../engine/learners';
import type { Fit } from '../engine/learners/learner';
import type { Run } from '../engine/run';
import type { Setup } from '../engine/validation/study';
import type { Job } from './job';

const MOST_BYTES = 2 ** 28;
const MOST_FITS = 16;

interface Entry {
  fit: Promise<Fit>;
  /** 0 until it is fitted. */
  bytes: number;
}

/** Least recently used first. They go with their setup, of which `Tables` keeps only the last. */
const shelves = new WeakMap<Setup, Map<string, Entry>>();

function shelfOf(setup: Setup): Map<string, Entry> {
  if (!shelves.has(setup)) shelves.set(setup, new Map());
  return shelves.get(setup)!;
}

/** A recipe that spells out its initial settings has the key of one that does not. */
const keyOf = (recipe: Recipe): string => JSON.stringify([recipe.kind, resolveRecipe(recipe).settings, recipe.shape]);

function bytesOf(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (typeof value !== 'object' || value === null) return 8;
  return Object.values(value).reduce((sum: number, part) => sum + bytesOf(part), 0);
}

/** The newest stays whatever its size, or else each look at a large model would fit it again. */
function shelve(shelf: Map<string, Entry>, key: string, entry: Entry): void {
  shelf.delete(key);
  shelf.set(key, entry);
  let bytes = [...shelf.values()].reduce((sum, kept) => sum + kept.bytes, 0);
  for (const [oldest, kept] of shelf) {
    if (oldest === key || (bytes <= MOST_BYTES && shelf.size <= MOST_FITS)) return;
    shelf.delete(oldest);
    bytes -= kept.bytes;
  }
}

export function keepFit(setup: Setup, recipe: Recipe, fit: Fit): void {
  shelve(shelfOf(setup), keyOf(recipe), { fit: Promise.resolve(fit), bytes: bytesOf(fit) });
}

/** The recipe's fit on all learning rows. Fits are deterministic, so one that is no longer kept is made again on `run`. */
export async function finalFit(setup: Setup, recipe: Recipe, run: Run): Promise<Fit> {
  const [shelf, key] = [shelfOf(setup), keyOf(recipe)];
  const kept = shelf.get(key);
  // Another caller's job may be cancelled while this one waits for its fit.
  let fit = await kept?.fit.catch(() => undefined);
  if (!fit) {
    const { learner, settings } = resolveRecipe(recipe, setup.columns);
    const fitting = learner.fit({ data: setup.learning, settings, seed: setup.seed, purpose: 'final' }, run);
    shelf.set(key, { fit: fitting, bytes: 0 });
    fit = await fitting;
  }
  keepFit(setup, recipe, fit);
  return fit;
}

/** As `finalFit`, for a job that has more to do. A fit that was still at hand is no part of its progress. */
export async function finalFitIn(job: Job, setup: Setup, recipe: Recipe): Promise<Fit> {
  const fitting = job.strand(1);
  const fit = await finalFit(setup, recipe, fitting);
  if (fitting.seconds === 0) fitting.weight = 0;
  return fit;
}
