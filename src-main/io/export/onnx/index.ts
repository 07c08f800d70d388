import { Names } from '../names';
import type { Input, Portable } from '../portable/form';
import { answersOf, decided } from './answers';
import { Expressions } from './expressions';
import { Graph, LEARNING_DOMAIN } from './graph';
import { encodeModel, port } from './messages';

/** Those of ONNX 1.16, the first whose trees add doubles and test sets of categories. */
const VERSIONS = {
  irVersion: 10,
  operatorSets: [
    { domain: '', version: 21 },
    { domain: LEARNING_DOMAIN, version: 5 },
  ],
};

const CELLS: Record<Input['type'], string> = {
  number: 'A number; NaN where missing.',
  date: 'Milliseconds since 1970 in UTC; NaN where missing.',
  text: 'A text; empty where missing.',
};

/** The names of its outputs: the prediction, and one matrix of any probabilities. */
export function onnxOutputsOf(portable: Portable): string[] {
  const names = new Names(portable.inputs.map(({ name }) => name));
  return ['prediction', ...(portable.classes.length > 0 ? ['probabilities'] : [])].map((name) => names.claim(name));
}

export function toOnnx(portable: Portable): Uint8Array {
  const { learner, target, classes, inputs, scorer } = portable;
  const [prediction, probabilities] = onnxOutputsOf(portable);
  const graph = new Graph(new Names(inputs.map(({ name }) => name)), inputs.at(0)?.name);
  const answers = answersOf(scorer, new Expressions(graph, portable), classes.length);
  const outputs = [port(prediction, probabilities ? 'string' : 'double', 1)];
  graph.node('Identity', [answers], {}, [probabilities ?? prediction]);
  if (probabilities) {
    graph.node('Gather', [graph.constant(classes), decided(graph, answers, scorer.costs)], {}, [prediction]);
    outputs.push(port(probabilities, 'double', classes.length, 'In the order of the property "classes".'));
  }
  return encodeModel({
    ...VERSIONS,
    producer: 'Coppice',
    description: `${learner} that predicts ${target}.`,
    properties: [
      { key: 'target', value: target },
      { key: 'classes', value: JSON.stringify(classes) },
    ],
    graph: {
      name: learner,
      nodes: graph.nodes,
      constants: graph.constants,
      inputs: inputs.map(({ name, type }) => port(name, type === 'text' ? 'string' : 'double', 1, CELLS[type])),
      outputs,
    },
  });
}
