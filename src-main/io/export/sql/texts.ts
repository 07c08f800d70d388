import { isExactNumber, respelled } from '../../columns/level-column';
import { MISSING_MARKS, placesBy } from '../../columns/words';
import type { Dialect } from './dialects/dialect';
import type { Stages } from './stages';

const SPACES = ' \t\n\r\u00a0';
/** Older versions of SQLite parse only some thirty nested calls. */
const MOST_NESTED = 10;

/** What stands for the level with this code. */
type Result = (code: number) => string;

/** Compares texts as scoring does. With no levels, a match is a NULL number. */
export class Texts {
  /** Those beyond A to Z that could matter, each with its small letter. */
  private readonly capitals: [string, string][];

  /** `known` holds every text that a cell is ever compared with. */
  constructor(
    private readonly dialect: Dialect,
    private readonly stages: Stages,
    known: string,
  ) {
    const letters = new Set(dialect.lowersAllLetters ? [] : known.match(/(?![a-zA-Z])\p{L}/gu));
    this.capitals = [...new Set([...letters].flatMap((letter) => [letter, letter.toUpperCase()]))]
      .filter((capital) => [...capital].length === 1 && capital > '~' && capital !== capital.toLowerCase())
      .map((capital) => [capital, capital.toLowerCase()]);
  }

  list(texts: Iterable<string>): string {
    return `(${[...texts].map(this.dialect.text).join(', ')})`;
  }

  /** NULL if nothing is left. */
  trimmed(text: string): string {
    return `NULLIF(${this.dialect.functions.trim}(${text}, ${this.dialect.text(SPACES)}), '')`;
  }

  lower(text: string): string {
    const replaced = this.capitals.reduce((sql, pair, place) => {
      const call = `replace(${sql}, ${pair.map(this.dialect.text).join(', ')})`;
      return (place + 1) % MOST_NESTED ? call : this.stages.define(call);
    }, text);
    return `lower(${replaced})`;
  }

  /** NULL unless the text is just one of the levels. */
  exactly(text: string, levels: string[], result: Result): string {
    return this.firstOf([this.bySpelling(text, levels, [...levels.keys()], result)]);
  }

  /** As `exactly`, or else by the only level that differs in letter case. */
  inAnyCase(text: string, levels: string[], result: Result): string {
    const { alone, shared } = this.parted(levels, (level) => level.toLowerCase());
    return this.firstOf([this.bySpelling(text, levels, shared, result), this.byCase(text, levels, alone, result)]);
  }

  /** As a file's cell is read: also by another spelling of a number, and never if it is a mark for a missing cell. */
  asRead(text: string, levels: string[], result: Result): string {
    const { alone, shared } = this.parted(levels, respelled);
    const numbers = alone.filter((code) => isExactNumber(levels[code]));
    const words = alone.filter((code) => !isExactNumber(levels[code]));
    const folded = new Set(words.map((code) => respelled(levels[code])));
    const marks = [...MISSING_MARKS].filter((mark) => folded.has(respelled(mark)) && !levels.includes(mark));
    const unmarked = marks.length > 0 ? `CASE WHEN ${text} NOT IN ${this.list(marks)} THEN ${text} END` : text;
    const byNumber = numbers.map((code) => [this.dialect.number(Number(levels[code])), result(code)]);
    return this.firstOf([
      this.bySpelling(text, levels, shared, result),
      this.byCase(unmarked, levels, words, result),
      this.cases(this.dialect.asNumber(text), byNumber),
    ]);
  }

  /** The codes of the levels that have a key to themselves, and of those that share one. */
  private parted(levels: string[], keyOf: (level: string) => string): { alone: number[]; shared: number[] } {
    const groups = [...placesBy(levels, keyOf).values()];
    return {
      alone: groups.filter(({ length }) => length === 1).flat(),
      shared: groups.filter(({ length }) => length > 1).flat(),
    };
  }

  private bySpelling(text: string, levels: string[], codes: number[], result: Result): string | null {
    return this.cases(
      text,
      codes.map((code) => [this.dialect.text(levels[code]), result(code)]),
    );
  }

  private byCase(text: string, levels: string[], codes: number[], result: Result): string | null {
    // Engines disagree on the small letters of a few capitals, such as a final sigma, so these are also matched as they are.
    const doubtful = codes.filter((code) => /[Σİ]/.test(levels[code]));
    const folded = codes.map((code) => [this.dialect.text(levels[code].toLowerCase()), result(code)]);
    const both = [this.bySpelling(text, levels, doubtful, result), this.cases(this.lower(text), folded)];
    return codes.length > 0 ? this.firstOf(both) : null;
  }

  private cases(subject: string, pairs: string[][]): string | null {
    if (pairs.length === 0) return null;
    return `CASE ${this.stages.define(subject)} ${pairs.map(([from, to]) => `WHEN ${from} THEN ${to}`).join(' ')} END`;
  }

  private firstOf(attempts: (string | null)[]): string {
    const present = attempts.filter((attempt) => attempt !== null);
    return present.length > 1
      ? `COALESCE(${present.join(', ')})`
      : (present.at(0) ?? `CAST(NULL AS ${this.dialect.types.number})`);
  }
}
