import { basename } from 'node:path';
import { counted } from '$shared/format';
import type { ExplainOptions } from '$shared/reasons';
import type { Notice, TableSource } from '$shared/table';
import type { Scoring } from '$shared/worker-protocol';
import { scoredShiftTask } from '../engine/health/shift';
import type { Model } from '../engine/model/model';
import { defineTask, partOf } from '../engine/run';
import { replayTask } from '../engine/shaping/replay';
import { featureOf, withoutNewLevels } from '../engine/table/conform';
import type { Feature } from '../engine/table/dataset';
import type { BlockSink } from '../engine/table/sink';
import type { Table } from '../engine/table/table';
import { foldName, freeName } from './columns/names';
import { listed, quoted } from './columns/words';
import { encodePart, encodeRow, separatorFor } from './csv/write';
import { explainedOf, explainingOf, explanationNames } from './explanations';
import { checkOutput, writeWhole } from './files';
import { openSheet } from './formats';
import { changedMeanwhile, type Importing } from './import/columns';
import { loadModel } from './model-file';
import { lineEndsTask, predictionsOf } from './predictions';
import { checkUnchanged, fingerprintOf, importTableLike } from './read-table';

/** The part of the progress that reading the model's columns takes. */
const READING_SHARE = 0.3;
/** Characters written at a time. */
const PART_LENGTH = 1 << 18;

const loadModelTask = defineTask('loadModel', (path: string) => loadModel(path));

/** Scripts look for the added columns by name, so it is the input's that give way. */
function outputNames(input: string[], { task, target, intervals }: Model, more: string[], notices: Notice[]): string[] {
  const added = [
    'prediction',
    ...(task === 'classification'
      ? target.levels.map((name) => `probability_${name}`)
      : intervals
        ? ['lower', 'upper']
        : []),
    ...more,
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
const featuresTask = defineTask(
  'scoring.features',
  ({ table, known, sink }: { table: Table; known: number[]; sink?: BlockSink }, context) => {
    const notices: Notice[] = [];
    const features = table.columns.map((given, feature): Feature => {
      context.advance(0);
      const { column, count, names } = withoutNewLevels(given, known[feature], sink);
      if (names.length > 0) {
        const message = `${quoted(column.name)} has ${counted(count, 'cell')} in categories that the model has not seen, treated as missing: ${listed(names, 5)}.`;
        notices.push({ column: column.name, message });
      }
      return featureOf(column);
    });
    return { features, notices };
  },
);

export const SCORING_TASKS = [loadModelTask, featuresTask, lineEndsTask];

/**
 * Writes every row of the source with its prediction and, if asked, its reasons. The model's columns are imported as any table is, which finds
 * any fault before work is spent. The file is then read again, only to pass its cells on, while threads predict.
 */
export async function scoreFile(
  modelPath: string,
  { path, options }: TableSource,
  outPath: string,
  { run, sink }: Importing,
  read = importTableLike,
  reasons?: ExplainOptions,
): Promise<Scoring> {
  const source = { path, options: { ...options, keepEmptyRows: true } };
  const model = await run.spawn(loadModelTask, modelPath);
  const fingerprint = await fingerprintOf(source.path);
  await checkOutput(outPath, [modelPath, source.path]);
  const { replay, columns: wanted } = model;
  const inputs = replay?.inputs ?? wanted;
  const explained = reasons && explainedOf(model, reasons);

  async function readFeatures(
    from: TableSource,
    share: number,
  ): Promise<{ features: Feature[]; rows: number; notices: Notice[] }> {
    const { table: given, notices } = await read(from, inputs, { run: partOf(run, share), sink });
    const table = replay ? await run.spawn(replayTask, { table: given, replay, wanted, sink }) : given;
    const known = model.columns.map(({ levels }) => levels.length);
    const { features, notices: unseen } = await run.spawn(featuresTask, { table, known, sink });
    return { features, rows: table.rows, notices: [...notices, ...unseen] };
  }
  const table = await readFeatures(source, READING_SHARE);
  const { features, notices } = table;
  const compared =
    reasons?.background === undefined ? table : await readFeatures({ path: reasons.background, options }, 0);
  const explaining = reasons && (await explainingOf(model, reasons, compared, notices, run));
  const more = explaining ? explanationNames(model, explaining) : [];

  const started = performance.now();
  const sheet = await openSheet(
    source,
    inputs.map(({ name }) => name),
  );
  const separator = separatorFor(outPath);
  const predictions = predictionsOf(model, features, table.rows, separator, partOf(run, 1 - READING_SHARE), explaining);
  const changed = changedMeanwhile(basename(source.path));

  async function* content(): AsyncGenerator<string | Uint8Array> {
    let text = `${encodeRow(outputNames(sheet.names, model, more, notices), separator)}\n`;
    let [ends, used, written]: [string[], number, number] = [[], 0, 0];
    for await (const { rows } of sheet.batches(() => {})) {
      if ((written += rows.length) > table.rows) throw changed;
      for (const row of rows) {
        if (used === ends.length) [ends, used] = [(await predictions.next()).value!, 0];
        text += encodeRow(row, separator) + ends[used++];
        if (text.length < PART_LENGTH) continue;
        yield encodePart(text, outPath);
        text = '';
      }
    }
    if (written < table.rows) throw changed;
    yield encodePart(text, outPath);
    await checkUnchanged(source.path, fingerprint);
  }
  await writeWhole(outPath, content()).finally(() => predictions.return());
  const seconds = (performance.now() - started) / 1000;
  const { columns, profiles = [] } = model;
  const findings = await run.spawn(scoredShiftTask, { columns, profiles, features, rows: table.rows });
  return { rows: table.rows, notices, findings, seconds, explained };
}
