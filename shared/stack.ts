import type { Figures } from './results';

/** What a combination is made of. */
export interface Combination {
  members: {
    /** Its departures from its initial settings, in words; empty if there are none. */
    departures: string;
    label: string;
    /** They add up to 1. A member of weight 0 is not in the model. */
    weight: number;
  }[];
  /** Where the weights were learned. */
  outOfFold?: {
    folds: number;
    /** By member. */
    metrics: Figures['metrics'][];
    /** By member and member: the correlation of their misses. Null where one's do not vary. */
    likeness: (number | null)[][];
  };
}
