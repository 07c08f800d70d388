import type { forest as spec } from '$shared/learners/forest';
import type { SettingsOf } from '$shared/settings';
import { sharedArray } from '../../memory';
import { Random } from '../../random';
import { defineTask, ranges } from '../../run';
import { outputsOf, type Dataset } from '../../table/dataset';
import { gather } from '../../table/table';
import { targetMean } from '../../table/target';
import { binningTask, emptyBins, fillBins, importanceOf, varyingColumns } from '../../trees/binning';
import type { Learner } from '../learner';
import { Grower, type Soil } from './grower';

type Settings = SettingsOf<typeof spec>;

const FINE_BINS = 4081;
/** Trees are grown in groves of about this much work, whatever the number of threads. */
const GROVE_SECONDS = 0.05;

const targetTask = defineTask('forest.target', (data: Omit<Dataset, 'features'>) => ({
  target: gather(data.target, data.rows, sharedArray('f64', data.rows.length)),
  mean: targetMean(data),
}));

const groveTask = defineTask(
  'forest.grove',
  (input: { soil: Soil; seed: number; trees: [number, number]; share: number }, context) => {
    const grower = new Grower(input.soil, context);
    for (let tree = input.trees[0]; tree < input.trees[1]; tree++) {
      grower.addTree(new Random(input.seed, 'tree', tree));
      context.advance(input.share);
    }
    return { trees: grower.builder.finish(), gains: grower.gains };
  },
);

function columnsPerSplit({ features, classes }: Dataset, settings: Settings): number {
  if (settings.columnsPerSplit !== 'auto') return Math.min(settings.columnsPerSplit, features.length);
  return Math.floor(Math.max(Math.sqrt(features.length), classes ? 1 : features.length / 3));
}

function cost(data: Dataset, settings: Settings): number {
  const rows = data.rows.length;
  return 4e-9 * settings.trees * rows * Math.log2(rows + 1) * (columnsPerSplit(data, settings) + 2);
}

export const forest: Learner<Settings> = {
  tasks: [binningTask, targetTask, groveTask],
  cost,
  async fit({ data, settings, seed }, run) {
    const { features, rows, classes } = data;
    const bins = emptyBins(features, Math.min(FINE_BINS, Math.max(256, rows.length + 1)));
    const codes = sharedArray('u16', bins.count.length * rows.length);
    const [{ target, mean }] = await Promise.all([
      run.spawn(targetTask, { target: data.target, classes, rows }),
      fillBins(
        bins,
        { features, rows, learningRows: rows.length, fewestRows: 1, codes },
        new Random(seed, 'bins'),
        run,
      ),
    ]);
    const soil: Soil = {
      bins,
      codes,
      columns: varyingColumns(bins),
      target,
      classes,
      columnsPerSplit: columnsPerSplit(data, settings),
      minSplit: settings.minSplit === 'auto' ? (classes ? 2 : 5) : settings.minSplit,
      maxDepth: settings.maxDepth,
    };
    const groves = await Promise.all(
      ranges(settings.trees, cost(data, settings) / GROVE_SECONDS).map((trees) =>
        run.spawn(groveTask, { soil, seed, trees, share: 1 / settings.trees }),
      ),
    );
    // The classes' shares count as one more vote, so that no class that was seen is ever called impossible.
    const votes = settings.trees + (classes ? 1 : 0);
    const leaves = groves.reduce((sum, { trees }) => sum + trees.cuts.length + trees.roots.length, 0);
    return {
      predictor: {
        form: 'trees',
        base: mean.map((share) => (classes ? share / votes : 0)),
        scale: 1 / votes,
        leafWidth: outputsOf(data),
        link: 'identity',
        groves: groves.map(({ trees }) => trees),
      },
      details: {
        facts: [
          { label: 'Trees', value: settings.trees },
          { label: 'Leaves per tree', value: Math.round(leaves / settings.trees) },
          { label: 'Columns per split', value: soil.columnsPerSplit },
        ],
        importance: importanceOf(
          bins,
          groves.map(({ gains }) => gains),
        ),
      },
    };
  },
};
