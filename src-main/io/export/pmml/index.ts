import { Names } from '../names';
import { outputsOf } from '../portable';
import type { Input, Portable } from '../portable/form';
import { Answers } from './answers';
import { element, toXml, type Element } from './elements';
import { Expressions, type Derived } from './expressions';
import { typed } from './functions';
import { ALWAYS, regressionTable, schema, segmentation } from './models';

const local = ({ fields }: Derived): Element => element('LocalTransformations', {}, fields);

const dataField = ({ name, type }: Input): Element =>
  element('DataField', {
    name,
    ...(type === 'date' && { displayName: `${name}, in milliseconds since 1970` }),
    ...typed(type === 'text' ? 'string' : 'double'),
  });

export function pmmlOutputsOf(portable: Portable): string[] {
  const names = new Names(portable.inputs.map(({ name }) => name));
  return outputsOf(portable).map((name) => names.claim(name));
}

/** The end of the chain. For classes it is a tree, since a model of probabilities would ignore costs and thresholds. */
function lastModel(portable: Portable, answers: Answers, target: string): Element {
  const { classes, scorer } = portable;
  const [prediction, ...probabilities] = pmmlOutputsOf(portable);
  const numbers = answers.of(scorer);
  const classifies = classes.length > 0;
  const field = answers.derived.name('result', classifies ? answers.decided(numbers, scorer.costs) : numbers[0]);
  const parts = [
    schema(answers.scores, target),
    element('Output', {}, [
      element('OutputField', {
        name: prediction,
        ...typed(classifies ? 'string' : 'double'),
        feature: 'predictedValue',
      }),
      ...probabilities.map((name, k) =>
        element('OutputField', { name, ...typed('double'), feature: 'transformedValue' }, [numbers[k]]),
      ),
    ]),
    local(answers.derived),
  ];
  if (!classifies)
    return element('RegressionModel', { functionName: 'regression' }, [...parts, regressionTable(0, [[field, 1]])]);
  const leaves = classes.map((score, value) =>
    element('Node', { score }, [element('SimplePredicate', { field, operator: 'equal', value })]),
  );
  return element('TreeModel', { functionName: 'classification' }, [...parts, element('Node', {}, [ALWAYS, ...leaves])]);
}

export function toPmml(portable: Portable): Uint8Array {
  const { learner, classes, inputs } = portable;
  const columns = inputs.map(({ name }) => name);
  const names = new Names([...columns, ...pmmlOutputsOf(portable)]);
  const target = names.claim(portable.target);
  const expressions = new Expressions(portable, names);
  const answers = new Answers(expressions, names);
  const last = lastModel(portable, answers, target);
  const values = classes.map((value) => element('Value', { value }));
  return toXml(
    element('PMML', { xmlns: 'http://www.dmg.org/PMML-4_4', version: '4.4' }, [
      element('Header', { description: `${learner} that predicts ${portable.target}.` }, [
        element('Application', { name: 'Coppice' }),
      ]),
      element('DataDictionary', {}, [
        element('DataField', { name: target, ...typed(classes.length > 0 ? 'string' : 'double') }, values),
        ...inputs.map(dataField),
      ]),
      element('TransformationDictionary', {}, expressions.functions.values()),
      element('MiningModel', { functionName: last.attributes.functionName, algorithmName: learner }, [
        schema(columns, target),
        local(expressions.derived),
        segmentation('modelChain', [...answers.models, last]),
      ]),
    ]),
  );
}
