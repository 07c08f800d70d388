import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { sequence } from '../../src-main/engine/memory';
import { toBlocks } from '../../src-main/engine/table/table';

/** Real tables that are not part of the project. Tests that read them are skipped, visibly, where they are absent. */
export const REFERENCE_FOLDER = fileURLToPath(new URL('../../../shared/', import.meta.url));
export const hasReferenceFolder = existsSync(`${REFERENCE_FOLDER}data`);

export const quietContext = { advance() {}, othersWaiting: () => true, memory: Infinity };

/** Runs tasks on the calling thread, cloning what passes in and out as a real thread would. */
export function inlineRun(threads = 1, context = quietContext) {
  const partOf = (part) => ({ ...context, advance: (share) => context.advance(share * part) });
  return {
    threads,
    memory: Infinity,
    spawn: async (task, input, _, part = 1) => structuredClone(await task.run(structuredClone(input), partOf(part))),
  };
}

/** A column is an array of cells (NaN where missing), or `{ levels, cells }` for an unordered category. */
export function datasetOf(columns, target, classes = 0) {
  return {
    features: columns.map((column) => ({
      levels: column.levels ?? 0,
      blocks: toBlocks(Float64Array.from(column.cells ?? column)),
    })),
    target: toBlocks(Float64Array.from(target)),
    classes,
    rows: sequence(target.length),
  };
}
