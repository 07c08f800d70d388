// A forest that does not fit in memory: groups of trees, each group grown on a fresh sample (Breiman, 1999).
import { counted } from '$shared/format';
import { sumOf } from '$shared/numbers';
import { withMemory } from '../../kernels/arena';
import { bytesOf } from '../../model/size';
import { ranges, type Run } from '../../run';
import type { Dataset } from '../../table/dataset';
import { drawTask, labelsOf, planDrawing, rowsMet, RUNS, type Drawing } from '../budget/draw';
import { narrowed, rowsWithin } from '../budget/need';
import { growGroves, type Grove, type Planted, type Planting } from './groves';
import { soilLayout, soilNeed, withSoil } from './soil';

/** Of the memory. Reading a model file holds three copies for a moment. */
const MODEL_SHARE = 1 / 3;
/** The size of a tree is measured on a few small ones. Larger trees have no more nodes for each row. */
const PILOT = { trees: 4, rows: 20_000 };
/** The different rows in a bootstrap, with a margin. */
const BOOTSTRAP_SHARE = 0.7;
/** Groups begin anew at most this often, since each has to read and bin its sample. */
const MOST_GROUPS = 64;

interface Pasted extends Planted {
  rowsMet: number;
  rowsPerTree: number;
  how: string;
}

/** Grows some `trees`, each from `size` rows of one sample. */
async function growGroup(
  data: Dataset,
  planting: Planting,
  group: { drawing: Drawing; round: number; trees: [number, number]; size: number; memory?: WebAssembly.Memory },
  run: Run,
): Promise<Planted> {
  const { drawing, round, trees, size, memory } = group;
  const { rows, labels } = await run.spawn(drawTask, {
    data: { ...labelsOf(data), grouping: undefined },
    drawing,
    round,
  });
  const sampling = { size: Math.min(size, rows.length), replace: planting.growth.sampling?.replace ?? true };
  return withSoil(
    { ...data, rows, labels, memory },
    { ...planting.growth, sampling },
    planting.seed,
    run,
    async ({ soil, mean, seats }) => ({
      groves: await growGroves(soil, seats, planting, trees, run),
      mean,
      bins: soil.bins,
    }),
  );
}

const sizeOf = (groves: Grove[]): number => bytesOf(groves.map(({ trees }) => trees));

/** If the trees turn out so small that the whole forest fits after all, it only gives a run that has room for it. */
export async function paste(
  data: Dataset,
  planting: Planting,
  memory: number,
  whole: Run,
): Promise<Pasted | { roomy: Run }> {
  const { trees, seed, growth } = planting;
  const { length } = data.rows;
  const wanted = growth.sampling?.size ?? length;
  const need = soilNeed(data);
  const room = (1 - MODEL_SHARE) * memory;
  const sampleRows = rowsWithin(need, length, room);
  const run = narrowed(whole, need, sampleRows, room);

  const pilotRows = Math.min(sampleRows, wanted, PILOT.rows);
  const pilot = await growGroup(
    data,
    { ...planting, growth: { ...growth, sampling: { size: pilotRows, replace: false } }, share: 0 },
    {
      drawing: await planDrawing(data, pilotRows, RUNS, seed, run),
      round: 0,
      trees: [0, PILOT.trees],
      size: pilotRows,
    },
    run,
  );
  const bytesPerRow = (trees * sizeOf(pilot.groves)) / PILOT.trees / pilotRows;
  const spare = memory - bytesPerRow * wanted * (growth.sampling?.replace === false ? 1 : BOOTSTRAP_SHARE);
  if (need(length, 1) <= spare) return { roomy: narrowed(whole, need, length, spare) };

  const drawing = await planDrawing(data, sampleRows, RUNS, seed, run);
  const drawn = sumOf(drawing.quotas);
  const size = rowsWithin((rows) => rows * bytesPerRow, Math.min(wanted, drawn), MODEL_SHARE * memory);
  const groups = ranges(trees, Math.min(MOST_GROUPS, Math.min(length, trees * size) / drawn));
  const planted = await withMemory(soilLayout(data, drawn, run.threads).bytes, async (memory) => {
    const all: Planted[] = [];
    for (const [round, trees] of groups.entries()) {
      const group = await growGroup(data, planting, { drawing, round, trees, size, memory }, run);
      // Only one set of bins is kept: all have the same columns.
      all.push({ ...group, bins: all[0]?.bins ?? group.bins });
    }
    return all;
  });
  return {
    ...planted[0],
    groves: planted.flatMap(({ groves }) => groves),
    rowsMet: rowsMet(drawing, groups.length),
    rowsPerTree: size,
    how: `loaded in ${counted(groups.length, 'sample')}. Each tree drew ${counted(size, 'row')} from one sample, so there is no out-of-bag error or permutation importance.`,
  };
}
