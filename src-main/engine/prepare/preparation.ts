import type { ColumnInfo } from '$shared/table';

/** A number or an ordered level becomes one term, and a second that marks missing cells where `flagged`. */
export interface NumberCoding {
  kind: 'number';
  feature: number;
  /** The cell becomes the logarithm of itself, raised to `least` if it is lower, plus `shift`. */
  log?: { least: number; shift: number };
  /** What stands for a missing cell, after any logarithm. Null where the cells never vary, and make no term. */
  fill: number | null;
  flagged: boolean;
}

/** A category becomes `terms` columns of 0 and 1. */
export interface LevelCoding {
  kind: 'levels';
  feature: number;
  terms: number;
  /** By level, and last for a missing cell: the term that is 1, or -1 for none. */
  termOf: number[];
  /** The term of the pooled rare levels, and the term that only missing cells have; -1 where there is none. */
  pooled: number;
  missing: number;
}

export type Coding = NumberCoding | LevelCoding;

/** How features become a matrix of finite numbers. It is learned from a model's own rows, and stored with it. */
export interface Preparation {
  /** In the order of the features; those that never vary have none. */
  codings: Coding[];
  /** By term: it becomes (value − centre) / scale. */
  centres: Float64Array;
  scales: Float64Array;
  /** Where the terms are replaced by principal components: by component, then by term. */
  loadings?: Float64Array;
  /** The columns of the matrix: its components if it has any, or else its terms. */
  width: number;
}

export const termCount = (coding: Coding): number =>
  coding.kind === 'levels' ? coding.terms : +(coding.fill !== null) + +coding.flagged;

/** One column of the matrix. A principal component has the feature -1. */
export interface Term {
  name: string;
  feature: number;
  kind: 'number' | 'missing' | 'level' | 'component';
}

function namesOf(coding: Coding, { name, levels }: ColumnInfo): Omit<Term, 'feature'>[] {
  const missing = { name: `${name} is missing`, kind: 'missing' } as const;
  if (coding.kind === 'number') {
    const value = { name: coding.log ? `log ${name}` : name, kind: 'number' } as const;
    return [...(coding.fill === null ? [] : [value]), ...(coding.flagged ? [missing] : [])];
  }
  return Array.from({ length: coding.terms }, (_, term) => {
    if (term === coding.missing) return missing;
    return {
      name: term === coding.pooled ? `${name}: rare levels` : `${name} = ${levels[coding.termOf.indexOf(term)]}`,
      kind: 'level',
    };
  });
}

/** The columns of the matrix, in order. `columns` is by feature. */
export function termsOf({ codings, loadings, width }: Preparation, columns: ColumnInfo[]): Term[] {
  if (loadings)
    return Array.from({ length: width }, (_, k) => ({ name: `Component ${k + 1}`, feature: -1, kind: 'component' }));
  return codings.flatMap((coding) =>
    namesOf(coding, columns[coding.feature]).map((term) => ({ ...term, feature: coding.feature })),
  );
}
