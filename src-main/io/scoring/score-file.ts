import { basename } from 'node:path';
import { USUAL_OUTPUTS, type AddedCell, type ScoredRows, type ScoreOptions, type Scoring } from '$shared/scoring';
import type { Notice, TableSource } from '$shared/table';
import { scoredShiftTask } from '../../engine/health/shift';
import { defineTask, partOf } from '../../engine/run';
import { findColumns, foldName, freeName } from '../columns/names';
import type { Sheet } from '../columns/sheet';
import { quoted } from '../columns/words';
import { checkOutput, writeWhole } from '../files';
import { fingerprintOf } from '../fingerprint';
import { openSheet } from '../formats';
import { changedMeanwhile, type Importing } from '../import/columns';
import { checkUnchanged, importTableLike } from '../import/read-table';
import { loadModel } from '../model/file';
import { SHEET_LIMITS } from '../xlsx/cells';
import { checkSheetSize, sheetIsFull } from '../xlsx/workbook';
import { blankRowNotices, type BlankRows } from './blank-rows';
import { actualTask, errorsTask, type Judged } from './errors';
import { explainedOf, explainingOf, topReasonsOf } from './explanations';
import { formatFor, wholeFile } from './format';
import { featuresTask, inputsOf, readInputs, targetInputs } from './inputs';
import { lineStartsOf, lineStartsTask } from './lines';
import { matchFileTask } from './matching';
import { addedNames, PREVIEW_ROWS, scoredLines, scoreLinesTask } from './predictions';

/** The part of the progress that reading the model's columns takes, and what it takes beside explaining. */
const READING_SHARE = { plain: 0.4, explained: 0.05 };
const PREVIEW_COLUMNS = 100;
/** The first rows, which show the columns that hold codes. */
const TOP_ROWS = 1000;
const AS_CSV = 'The scored file needs more, so write it as CSV.';

const loadModelTask = defineTask('loadModel', (path: string) => loadModel(path));

export const SCORING_TASKS = [
  loadModelTask,
  matchFileTask,
  featuresTask,
  actualTask,
  lineStartsTask,
  scoreLinesTask,
  errorsTask,
];

/** Scripts look for the added columns by name, so it is the input's that give way. */
function keptNames(input: string[], added: string[], notices: Notice[]): string[] {
  const reserved = new Set(added.map(foldName));
  const taken = new Set([...input, ...added]);
  return input.map((name) => {
    if (!reserved.has(foldName(name))) return name;
    const renamed = freeName(`${name} (input)`, taken);
    taken.add(renamed);
    notices.push({ column: name, message: `The input's own ${quoted(name)} is written as ${quoted(renamed)}.` });
    return renamed;
  });
}

async function topOf(sheet: Sheet): Promise<string[][]> {
  let top: string[][] = [];
  for await (const { rows } of sheet.batches(() => {})) {
    top = top.concat(rows);
    if (top.length >= PREVIEW_ROWS) break;
  }
  return top.slice(0, TOP_ROWS);
}

const previewOf = (names: string[], rows: AddedCell[][]): ScoredRows => ({
  names: names.slice(0, PREVIEW_COLUMNS),
  rows: rows.slice(0, PREVIEW_ROWS).map((row) => row.slice(0, PREVIEW_COLUMNS)),
});

/**
 * Writes every row of the source with its prediction. The model's columns are imported as any table is, which finds any
 * fault before work is spent. The file is then read again, only to pass its cells on, while threads predict.
 */
export async function scoreFile(
  modelPath: string,
  { path, options }: TableSource,
  outPath: string,
  importing: Importing,
  read = importTableLike,
  { explain, intervalRule, prices, ...asked }: ScoreOptions = {},
): Promise<Scoring> {
  const { run } = importing;
  const outputs = { ...USUAL_OUTPUTS, ...asked };
  const model = await run.spawn(loadModelTask, modelPath);
  const { task, target, predictor, columns, profiles = [] } = model;
  const intervals = intervalRule ?? model.intervals;
  const fingerprint = await fingerprintOf(path);
  await checkOutput(outPath, [modelPath, path]);
  const explained = explain && explainedOf(model, explain);
  const topReasons = outputs.reasons > 0 ? topReasonsOf(model, outputs.reasons) : undefined;

  const source: TableSource = { path, options: { ...options, keepEmptyRows: true } };
  const wanted = inputsOf(model).map(({ name }) => name);
  const sheet = await openSheet(source, wanted);
  const places = findColumns(wanted, sheet.names, sheet.fileName);
  const numberPlaces = inputsOf(model).flatMap(({ type }, input) =>
    ['numeric', 'date'].includes(type) ? places[input] : [],
  );
  const top = await topOf(sheet);
  const format = formatFor(outPath, sheet, top);
  const checkWidth = (added: string[]): void => {
    if (format.kind === 'sheet') checkSheetSize(1, sheet.names.length + added.length, AS_CSV);
  };
  checkWidth(addedNames({ model, outputs, explaining: topReasons }));
  if (format.kind === 'sheet')
    source.options.limit = { rows: SHEET_LIMITS.rows - 1, refusal: sheetIsFull('row', AS_CSV) };

  const share = explain || topReasons ? READING_SHARE.explained : READING_SHARE.plain;
  const reading = { ...importing, read, run: partOf(run, share) };
  const table = await readInputs(model, source, targetInputs(model, sheet.names), reading);
  const { rows, features, actual, unseen, notices } = table;
  const compared =
    explain?.background === undefined
      ? table
      : await readInputs(model, { path: explain.background, options }, null, { ...reading, run: partOf(run, 0) });
  const explaining = explain ? await explainingOf(model, explain, compared, notices, run) : topReasons;
  const additions = { model: { task, target, predictor, intervals }, outputs, explaining, format, numberPlaces };
  const added = addedNames(additions);
  checkWidth(added);
  const kept = keptNames(sheet.names, added, notices);

  const started = performance.now();
  const addedTop: AddedCell[][] = [];
  const parts: Judged[] = [];
  const blanks: BlankRows[] = [];
  async function* body(): AsyncGenerator<Uint8Array> {
    const starts = lineStartsOf(path, sheet, format, importing);
    const changed = changedMeanwhile(basename(path));
    const written = scoredLines(starts, table, additions, partOf(run, 1 - share), changed);
    for await (const { bytes, top, judged, blank } of written) {
      blanks.push(blank);
      addedTop.push(...top);
      if (judged) parts.push(judged);
      yield bytes;
    }
    await checkUnchanged(path, fingerprint);
  }
  await writeWhole(outPath, wholeFile([...kept, ...added], body(), format));
  notices.push(...blankRowNotices(blanks));
  const seconds = (performance.now() - started) / 1000;

  const [findings, errors] = await Promise.all([
    run.spawn(scoredShiftTask, { columns, profiles, features, rows }),
    actual
      ? run.spawn(errorsTask, { task, target, intervals, costs: predictor.costs, prices, parts, rows: actual.rows })
      : null,
  ]);
  const preview = { input: previewOf(kept, top), added: previewOf(added, addedTop) };
  return { rows, notices, unseen, findings, errors, preview, seconds, explained };
}
