import { MISSING_MARKS } from '../columns/words';

// Regular expressions that mean the same to RE2, which ONNX uses, and to PCRE, which PMML uses.

/** One of the characters that are trimmed from a cell. */
export const SPACE = String.raw`[\s\p{Z}\x{b}\x{200b}\x{feff}]`;

export const literal = (text: string): string =>
  text.replace(/[^a-zA-Z0-9]/gu, (character) => `\\x{${character.codePointAt(0)!.toString(16)}}`);

/** An empty cell, or a mark such as NA that is not one of the levels. */
export const missingCell = (levels: string[]): string =>
  `(?:${[...MISSING_MARKS]
    .filter((mark) => !levels.includes(mark))
    .map(literal)
    .join('|')})?`;
