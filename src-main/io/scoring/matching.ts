import { basename } from 'node:path';
import { InputError } from '$shared/errors';
import type { Matching, ModelOutline } from '$shared/scoring';
import type { TableSource } from '$shared/table';
import type { Model } from '../../engine/model/model';
import { defineTask } from '../../engine/run';
import { findColumns, placesOf } from '../columns/names';
import { previewTable } from '../import/read-table';
import { loadModel } from '../model/file';
import { reasonsOf } from './explanations';
import { inputsOf, targetInputs } from './inputs';

const outlineOf = (model: Model): ModelOutline => ({
  kind: model.kind,
  task: model.task,
  target: model.target.name,
  inputs: inputsOf(model).map(({ name, type }) => ({ name, type })),
  intervalLevel: model.intervals?.level ?? null,
  reasons: reasonsOf(model),
});

async function matchingOf(model: Model, source: TableSource): Promise<Matching> {
  const wanted = inputsOf(model).map(({ name }) => name);
  const matching: Matching = { preview: null, places: [], hasTarget: false, error: null };
  try {
    const { names } = (matching.preview = await previewTable(source, wanted));
    matching.places = placesOf(wanted, names).map((places) => (places.length === 1 ? places[0] : -1));
    matching.hasTarget = targetInputs(model, names) !== null;
    findColumns(wanted, names, basename(source.path));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    matching.error = error.message;
  }
  return matching;
}

/** Reads only the top of the file. */
export const matchFileTask = defineTask(
  'scoring.match',
  async ({ modelPath, source }: { modelPath: string; source: TableSource | null }) => {
    const model = await loadModel(modelPath);
    return { outline: outlineOf(model), matching: source && (await matchingOf(model, source)) };
  },
);
