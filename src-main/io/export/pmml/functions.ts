import type { Operator } from '../portable/form';
import { element, type Element } from './elements';

/** A bare number stands for a constant. */
export type Argument = Element | number;
export type DataType = 'double' | 'string';

/** Starts the name of a function that the file defines. */
export const OWN = 'coppice-';

export const constant = (value: number | string): Element =>
  element('Constant', { dataType: typeof value === 'number' ? 'double' : 'string' }, String(value));

export const reference = (field: string): Element => element('FieldRef', { field });

export const apply = (name: string, ...of: Argument[]): Element =>
  element(
    'Apply',
    { function: name },
    of.map((own) => (typeof own === 'number' ? constant(own) : own)),
  );

export const typed = (dataType: DataType): Element['attributes'] => ({
  optype: dataType === 'double' ? 'continuous' : 'categorical',
  dataType,
});

/** Missing where the test is false. */
export const where = (test: Element, result: Argument): Element => apply('if', test, result);
export const missing = (type: DataType): Element =>
  where(apply('equal', 0, 1), constant(type === 'string' ? 'none' : 0));
export const replace = (text: Element, pattern: string, by: string): Element =>
  apply('replace', text, constant(pattern), constant(by));
export const sum = (parts: Argument[]): Element => apply('sum', ...parts);

export const definition = (name: string, parameters: [string, DataType][], gives: DataType, body: Element): Element =>
  element('DefineFunction', { name, ...typed(gives) }, [
    ...parameters.map(([parameter, type]) => element('ParameterField', { name: parameter, ...typed(type) })),
    body,
  ]);

const [a, b, c] = ['a', 'b', 'c'].map(reference);
const present = (own: Element): Element => apply('isNotMissing', own);
const ofBoth = (result: Element): Element => where(apply('and', present(a), present(b)), result);
const truth = (test: Element): Element => apply('if', test, 1, 0);
export const finite = (number: Element): Element => apply(`${OWN}finite`, number);

function joined(decisive: number): Element {
  const settles = (own: Element): Element => apply('if', present(own), truth(apply('equal', own, decisive)), 0);
  const settled = apply('greaterThan', apply('+', settles(a), settles(b)), 0);
  return apply('if', settled, decisive, ofBoth(constant(1 - decisive)));
}

const inPowersDomain = apply(
  'if',
  apply('lessThan', a, 0),
  apply('equal', b, apply('floor', b)),
  apply('or', apply('greaterThan', a, 0), apply('greaterOrEqual', b, 0)),
);

/**
 * Evaluators differ on missing operands and on results such as 1 / 0, so each operator is a function of the file's own
 * that tests for them first. `a`, `b` and `c` are its parameters.
 */
export const BODIES: Record<Exclude<Operator, 'left' | 'right'> | 'finite', Element> = {
  finite: where(apply('lessOrEqual', apply('abs', a), Number.MAX_VALUE), a),
  add: finite(apply('+', a, b)),
  subtract: finite(apply('-', a, b)),
  multiply: finite(apply('*', a, b)),
  divide: ofBoth(where(apply('notEqual', b, 0), finite(apply('/', a, b)))),
  power: ofBoth(where(inPowersDomain, finite(apply('pow', a, b)))),
  min: ofBoth(apply('min', a, b)),
  max: ofBoth(apply('max', a, b)),
  abs: apply('abs', a),
  // PMML's floor gives an integer, which may have only 32 bits.
  floor: where(present(a), apply('-', a, apply('modulo', a, 1))),
  sqrt: where(apply('greaterOrEqual', a, 0), apply('sqrt', a)),
  log: where(apply('greaterThan', a, 0), apply('ln', a)),
  log10: where(apply('greaterThan', a, 0), apply('log10', a)),
  exp: finite(apply('exp', a)),
  equal: ofBoth(truth(apply('equal', a, b))),
  less: ofBoth(truth(apply('lessThan', a, b))),
  atMost: ofBoth(truth(apply('lessOrEqual', a, b))),
  not: apply('-', 1, a),
  and: joined(0),
  or: joined(1),
  isMissing: truth(apply('isMissing', a)),
  ifMissing: apply('if', present(a), a, b),
  if: where(present(a), apply('if', apply('notEqual', a, 0), b, c)),
  lower: where(present(a), apply('lowercase', a)),
  // Each character becomes one unit, even if Java holds it in two.
  length: where(present(a), apply('stringLength', replace(a, '(?s).', 'x'))),
  contains: ofBoth(truth(apply('matches', a, b))),
};
