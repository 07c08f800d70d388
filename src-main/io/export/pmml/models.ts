import { valuesOf, type Branch, type Fork } from '../one-score';
import type { Question, Side } from '../portable/form';
import { element, type Element } from './elements';

export const ALWAYS = element('True');
const REGRESSION = { functionName: 'regression' };

export const schema = (fields: Iterable<string>, target?: string): Element =>
  element('MiningSchema', {}, [
    ...(target === undefined ? [] : [element('MiningField', { name: target, usageType: 'target' })]),
    ...Array.from(fields, (name) => element('MiningField', { name })),
  ]);

export function segmentation(multipleModelMethod: string, models: Iterable<Element>): Element {
  function* segments(): Generator<Element> {
    for (const model of models) yield element('Segment', {}, [ALWAYS, model]);
  }
  return element('Segmentation', { multipleModelMethod }, segments());
}

export const regressionTable = (intercept: number, terms: [name: string, coefficient: number][]): Element =>
  element(
    'RegressionTable',
    { intercept },
    terms.map(([name, coefficient]) => element('NumericPredictor', { name, coefficient })),
  );

/** Hands a model's number on to later ones. */
const handedOn = (name: string): Element =>
  element('Output', {}, [
    element('OutputField', {
      name,
      optype: 'continuous',
      dataType: 'double',
      feature: 'predictedValue',
      isFinalResult: false,
    }),
  ]);

export const linearModel = (output: string, intercept: number, terms: [string, number][]): Element =>
  element('RegressionModel', REGRESSION, [
    schema(terms.map(([name]) => name)),
    handedOn(output),
    regressionTable(intercept, terms),
  ]);

const compound = (booleanOperator: string, ...parts: Element[]): Element =>
  element('CompoundPredicate', { booleanOperator }, parts);

const among = (field: string, booleanOperator: string, codes: number[]): Element =>
  element('SimpleSetPredicate', { field, booleanOperator }, [element('Array', { type: 'real' }, codes.join(' '))]);

/** True where the first question that has an answer names `side`. Otherwise false or unknown, which count the same. */
function predicateOf([question, ...surrogates]: Question[], side: Side, fields: string[]): Element {
  const field = fields[question.value];
  const next = surrogates.length > 0 && predicateOf(surrogates, side, fields);
  if ('threshold' in question) {
    const operator = side === question.low ? 'lessOrEqual' : 'greaterThan';
    const test = element('SimplePredicate', { field, operator, value: question.threshold });
    return next ? compound('surrogate', test, next) : test;
  }
  const [toward, away] = [question.codes[side], question.codes[1 - side]];
  const test = among(field, 'isIn', toward);
  if (!next) return test;
  // PMML turns to a surrogate only for a missing cell, and we do so also for a level that the node never saw.
  const notAway = compound(
    'or',
    element('SimplePredicate', { field, operator: 'isMissing' }),
    among(field, 'isNotIn', away),
  );
  const later = away.length > 0 ? compound('and', notAway, next) : next;
  return toward.length > 0 ? compound('or', test, later) : later;
}

/** The branches that leave the path of a row with no answers are one node's children, and that path's leaf is its score. */
function nodeOf(predicate: Element, branch: Branch, fields: string[]): Element {
  const children = [predicate];
  for (; typeof branch !== 'number'; branch = branch.otherwise)
    children.push(nodeOf(predicateOf(branch.questions, branch.side, fields), branch.taken, fields));
  return element('Node', { score: branch }, children);
}

/** `fields` is by value. */
export function sumOfTrees(output: string, forks: Fork[], fields: string[]): Element {
  const schemaOf = (own: Fork[]): Element => schema(valuesOf(own).map((value) => fields[value]));
  function* trees(): Generator<Element> {
    const strategies = { missingValueStrategy: 'none', noTrueChildStrategy: 'returnLastPrediction' };
    for (const fork of forks)
      yield element('TreeModel', { ...REGRESSION, ...strategies }, [schemaOf([fork]), nodeOf(ALWAYS, fork, fields)]);
  }
  return element('MiningModel', REGRESSION, [schemaOf(forks), handedOn(output), segmentation('sum', trees())]);
}
