import type { LinkFunction } from '../../model/link';

/** A model whose scores are each a base plus exact contributions, for some rows. */
export interface Scored {
  link: LinkFunction;
  /** By score: its mean over the background rows. */
  bases: Float64Array;
  /** By row, then by score. */
  scores: Float64Array;
  /** By row, then by column: the sum over the scores of gain × contribution. The gains are laid out like the scores. */
  contributions(gains: Float64Array): Float64Array;
}
