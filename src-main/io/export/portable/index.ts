import { InputError } from '$shared/errors';
import { capitalised, counted } from '$shared/format';
import { LEARNERS } from '$shared/learners';
import { treeSumsOf, type Model, type Predictor } from '../../../engine/model/model';
import { Definitions } from './expressions';
import { featuresOf } from './features';
import type { Portable, Scorer } from './form';
import { linearScorer, machineScorer } from './linear';
import { treeScorer } from './trees';

/** More would make a file of hundreds of megabytes, which the programs that read it cannot load. */
const MOST_SPLITS = 3_000_000;

const INSTEAD = 'Trees, tree ensembles and linear models can be exported, and any model can score a file in Coppice.';

/** Throws an `InputError` that names the part of a model that cannot be exported. */
export function portableOf(model: Model): Portable {
  const { kind, task, target, columns } = model;
  const learner = LEARNERS[kind].label;
  const definitions = new Definitions();
  const features = featuresOf(model, definitions);

  function refuse(what: string, why: string): never {
    const part = model.predictor.form === 'committee' ? `This model has ${what} among its members, which` : '';
    throw new InputError(`${part || capitalised(what)} cannot be exported: ${why}. ${INSTEAD}`);
  }

  function formOf(predictor: Predictor): Scorer {
    switch (predictor.form) {
      case 'trees':
        return treeScorer(predictor, columns, features);
      case 'linear':
        return linearScorer(predictor, features, definitions);
      case 'committee':
        return { ...predictor, members: predictor.members.map(scorerOf) };
      case 'exponential':
        return { ...predictor, inner: scorerOf(predictor.inner) };
      case 'knn':
        return refuse('nearest neighbours', 'it predicts from the learning rows themselves');
      case 'loess':
        return refuse('loess', 'it is many local fits, with no one formula');
      case 'svm': {
        const { basis, outputs, classes } = predictor;
        if (basis.kernel === 'radial')
          return refuse('a support vector machine with the radial kernel', 'it predicts from learning rows');
        if (outputs > 2 || classes.length === 1)
          return refuse('a support vector machine that does not have two classes', 'it solves equations for each row');
        return machineScorer(predictor, basis.weights, features, definitions);
      }
    }
  }
  const scorerOf = (predictor: Predictor): Scorer => ({ ...formOf(predictor), costs: predictor.costs });

  const splits = treeSumsOf(model.predictor)
    .flatMap(({ groves }) => groves)
    .reduce((count, { cuts }) => count + cuts.length, 0);
  if (splits > MOST_SPLITS)
    throw new InputError(
      `${learner} has ${counted(splits, 'split')}, and at most ${counted(MOST_SPLITS, 'split')} can be exported. Use fewer or smaller trees.`,
    );
  const scorer = scorerOf(model.predictor);
  const { inputs, values } = definitions;
  const classes = task === 'classification' ? target.levels : [];
  return { learner, target: target.name, classes, inputs, values, scorer };
}

/** The names of what is predicted, as `coppice predict` has them. */
export const outputsOf = ({ classes }: Portable): string[] => [
  'prediction',
  ...classes.map((name) => `probability_${name}`),
];
