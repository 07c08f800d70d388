import { counted } from '$shared/format';
import { intervalAt } from '$shared/intervals';
import type { Notice, TableSource } from '$shared/table';
import type { Scoring } from '$shared/worker-protocol';
import { sequence } from '../engine/memory';
import type { Model } from '../engine/model/model';
import { predictedClass } from '../engine/model/decide';
import { predict } from '../engine/model/predict';
import { featureOf } from '../engine/table/conform';
import { BLOCK_ROWS } from '../engine/table/table';
import { noticesOf } from './columns/interpret';
import { foldName, freeName } from './columns/names';
import type { Reading } from './columns/reading';
import type { Batch, Progress } from './columns/sheet';
import { rowsOf, type Tally } from './columns/tally';
import { listed, quoted } from './columns/words';
import { encodeRows } from './csv/write';
import { checkOutput, writeWhole } from './files';
import { loadModel } from './model-file';
import { checkUnchanged, fingerprintOf, noRows, openLike, stage } from './read-table';

/** Cells held at a time: enough rows to make fetching a large model into the cache worthwhile. */
const CELLS_AT_A_TIME = 1 << 17;
const FEWEST_ROWS = 256;

/** Scripts look for the added columns by name, so it is the input's that give way. */
function outputNames(input: string[], { task, target, intervals }: Model, notices: Notice[]): string[] {
  const added = [
    'prediction',
    ...(task === 'classification'
      ? target.levels.map((name) => `probability_${name}`)
      : intervals
        ? ['lower', 'upper']
        : []),
  ];
  const reserved = new Set(added.map(foldName));
  const taken = new Set([...input, ...added]);
  const kept = input.map((name) => {
    if (!reserved.has(foldName(name))) return name;
    const renamed = freeName(`${name} (input)`, taken);
    notices.push({ column: name, message: `The input's own ${quoted(name)} is written as ${quoted(renamed)}.` });
    return renamed;
  });
  return [...kept, ...added];
}

/** Makes the levels that the model has not seen missing, and says so. */
function forgetNewLevels(reading: Reading, tally: Tally, known: number): void {
  const names = reading.levels.splice(known);
  if (names.length === 0) return;
  const cells = rowsOf(tally.entries.filter((_, code) => reading.values[code] >= known));
  reading.values = reading.values.map((level) => (level < known ? level : NaN));
  reading.notes.push(
    `has ${counted(cells, 'cell')} in categories that the model has not seen, treated as missing: ${listed(names, 5)}.`,
  );
}

function predictionCells({ task, target, predictor, intervals }: Model, scores: Float64Array, row: number): string[] {
  if (task === 'regression') return [scores[row], ...(intervals ? intervalAt(intervals, scores[row]) : [])].map(String);
  const classes = target.levels.length;
  const probabilities = Array.from(scores.subarray(row * classes, (row + 1) * classes), String);
  return [target.levels[predictedClass(scores, row, classes, predictor.costs)], ...probabilities];
}

async function* inGroups(batches: AsyncIterable<Batch>, size: number): AsyncGenerator<string[][]> {
  let group: string[][] = [];
  for await (const { rows } of batches) {
    for (const row of rows) {
      if (group.push(row) < size) continue;
      yield group;
      group = [];
    }
  }
  if (group.length > 0) yield group;
}

/**
 * Writes every row of the source with its prediction. The file is read twice and never held whole: first to learn how
 * its numbers and dates are spelled, and to find any fault before work is spent on it; then to score it.
 */
export async function scoreFile(
  modelPath: string,
  source: TableSource,
  outPath: string,
  progress: Progress,
): Promise<Scoring> {
  const model = await loadModel(modelPath);
  const fingerprint = await fingerprintOf(source.path);
  await checkOutput(outPath, [modelPath, source.path]);
  const { sheet, places, tallies, interpret } = await openLike(source, model.columns);

  let total = 0;
  for await (const { rows, lines } of sheet.batches(stage(progress, 0, 0.2))) {
    total += rows.length;
    tallies.forEach((tally, feature) => {
      for (let i = 0; i < rows.length; i++) {
        const cell = rows[i][places[feature]];
        if (Number.isNaN(tally.number(cell))) tally.enter(cell, lines[i]);
      }
    });
  }
  if (total === 0) throw noRows(sheet);
  const readings = interpret();
  const notices = sheet.notices();
  model.columns.forEach(({ name, levels }, feature) => {
    forgetNewLevels(readings[feature], tallies[feature], levels.length);
    notices.push(...noticesOf(name, readings[feature]));
  });
  const names = outputNames(sheet.names, model, notices);

  let done = 0;
  const report = (): void => progress(0.2 + (0.8 * done) / total);
  const score = (rows: string[][]): string[][] => {
    const features = model.columns.map((column, feature) => {
      const cells = new Float64Array(rows.length);
      for (let i = 0; i < rows.length; i++)
        cells[i] = tallies[feature].valueOf(rows[i][places[feature]], readings[feature].values);
      return featureOf({ ...column, blocks: [cells] });
    });
    const context = { advance: report, othersWaiting: () => false, memory: Infinity };
    const scores = predict(model.predictor, features, sequence(rows.length), undefined, context);
    done += rows.length;
    return rows.map((row, i) => row.concat(predictionCells(model, scores, i)));
  };

  async function* content(): AsyncGenerator<string | Uint8Array> {
    yield encodeRows([names], outPath);
    const size = Math.min(BLOCK_ROWS, Math.max(FEWEST_ROWS, Math.ceil(CELLS_AT_A_TIME / names.length)));
    for await (const rows of inGroups(sheet.batches(report), size)) yield encodeRows(score(rows), outPath);
    await checkUnchanged(source.path, fingerprint);
  }
  await writeWhole(outPath, content());
  return { rows: total, notices };
}
