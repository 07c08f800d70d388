import type { Evidence } from '../diagnosis/entries';
import { defineTask } from '../run';
import { gather } from '../table/table';

const LISTED = 50;

/** By the size of the residual, or by how little probability the actual class was given. A row is listed once. */
export function worstRows({ parts, target, classes }: Evidence): number[] {
  let worst: { row: number; miss: number }[] = [];
  for (const { rows, predictions } of parts) {
    const width = predictions.length / rows.length;
    gather(target, rows).forEach((actual, place) => {
      const row = rows[place];
      const miss = classes
        ? -(actual < width ? predictions[place * width + actual] : 0)
        : Math.abs(actual - predictions[place]);
      if (worst.length === LISTED && miss <= worst[LISTED - 1].miss) return;
      if (worst.some((listed) => listed.row === row && listed.miss >= miss)) return;
      worst = [...worst.filter((listed) => listed.row !== row), { row, miss }]
        .sort((a, b) => b.miss - a.miss)
        .slice(0, LISTED);
    });
  }
  return worst.map(({ row }) => row);
}

export const worstRowsTask = defineTask('worstRows', worstRows);
