import type { Step } from './problem';

/** One score's share of a path, with its lines known by their prepared columns. */
export interface ScorePath {
  kept: number[];
  terms: number;
  lines: { column: number; values: number[] }[];
}

/** More lines would only blot the chart, and swell the project and the report. */
const MOST_LINES = 60;
const LINES_IN_ALL = 400;
const LEAST_LINES = 8;

/** Keeps the lines that are largest at the chosen step, and after them those that grow largest. */
export function linesOf(steps: ReturnType<Step['read']>[], chosen: number): ScorePath[] {
  const scores = steps[0].intercepts.length;
  const width = steps[0].coefficients.length / scores;
  const room = Math.max(LEAST_LINES, Math.min(MOST_LINES, Math.floor(LINES_IN_ALL / scores)));
  return Array.from({ length: scores }, (_, score) => {
    const own = steps.map(({ coefficients }) => coefficients.subarray(score * width, (score + 1) * width));
    const peaks = new Float64Array(width);
    const kept = own.map((coefficients) => {
      let count = 0;
      for (let column = 0; column < width; column++) {
        if (coefficients[column] === 0) continue;
        peaks[column] = Math.max(peaks[column], Math.abs(coefficients[column]));
        count++;
      }
      return count;
    });
    const columns = [...peaks.keys()]
      .filter((column) => peaks[column] > 0)
      .sort((a, b) => Math.abs(own[chosen][b]) - Math.abs(own[chosen][a]) || peaks[b] - peaks[a]);
    const lines = columns.slice(0, room).map((column) => ({
      column,
      values: own.map((coefficients) => Number(coefficients[column].toPrecision(4))),
    }));
    return { kept, terms: columns.length, lines };
  });
}
