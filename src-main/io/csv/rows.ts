import { InputError } from '$shared/errors';
import type { Notice } from '$shared/table';
import type { Batch } from '../columns/sheet';
import { LONGEST_ROW } from '../import/limits';
import { Body, type BodyLayout, type BodyState } from './body';
import { parseRecords } from './records';

/** All that the text so far means for the text that follows. */
export interface Position {
  line: number;
  /** The start of a row whose quotes are still open. `line` is its first. */
  rest: string;
  body?: BodyState;
}

/** Turns the lines of a file, in runs of any length, into its rows of data. */
export class RowReader {
  readonly body: Body;
  line: number;
  private rest: string;

  constructor(
    readonly layout: BodyLayout,
    private readonly fileName: string,
    { line, rest, body }: Position = { line: 1, rest: '' },
  ) {
    this.body = new Body(layout, fileName, body);
    this.line = line;
    this.rest = rest;
  }

  get position(): Required<Position> {
    return { line: this.line, rest: this.rest, body: this.body.state };
  }

  /** Whether an ordinary row would now be passed on, and change nothing but the line. */
  get isSteady(): boolean {
    return this.rest === '' && this.line >= this.layout.firstDataLine && this.body.isSteady;
  }

  read(wholeLines: string): Batch {
    const { separator, skipLines } = this.layout.dialect;
    let start = 0;
    for (; this.line <= skipLines && start < wholeLines.length; this.line++)
      start = wholeLines.indexOf('\n', start) + 1;
    const { rows, lines, rest, nextLine, badQuoteLine } = parseRecords(
      this.rest + wholeLines.slice(start),
      separator,
      this.line,
    );
    if (badQuoteLine) {
      // A broken row further up is reported first, as it would be had the text been cut there.
      const whole = rows.filter((_, at) => (lines[at + 1] ?? nextLine) <= badQuoteLine);
      this.body.sift({ rows: whole, lines });
      throw new InputError(
        `Line ${badQuoteLine} of ${this.fileName} opens a quote that is not closed at the end of its cell. Close it, and double any quote inside it.`,
      );
    }
    this.rest = rest;
    this.line = nextLine;
    const batch = this.body.sift({ rows, lines });
    if (rest.length > LONGEST_ROW) throw this.neverClosed();
    return batch;
  }

  /** The last rows of data, and an account of what was left out. */
  finish(): { batch: Batch; notices: Notice[] } {
    if (this.rest) throw this.neverClosed();
    return this.body.finish();
  }

  private neverClosed(): InputError {
    return new InputError(`Line ${this.line} of ${this.fileName} opens a quote that is never closed.`);
  }
}
