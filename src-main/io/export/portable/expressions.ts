import type { Expression, Input, Operator, Portable, Value } from './form';

/** A bare number stands for a constant. */
export type Operand = Expression | number;

export const operand = (given: Operand): Expression =>
  typeof given === 'number' ? { kind: 'number', number: Number.isNaN(given) ? null : given } : given;

export const call = (operator: Operator, ...of: Operand[]): Expression => ({
  kind: 'call',
  operator,
  of: of.map(operand),
});

export const sum = (parts: Operand[]): Expression =>
  parts.length > 1 ? call('add', ...parts) : operand(parts.at(0) ?? 0);

export const within = (given: Operand, low: number, high: number): Expression =>
  call('min', call('max', given, low), high);

export function isText(expression: Expression, portable: Pick<Portable, 'inputs' | 'values'>): boolean {
  if (expression.kind === 'input') return portable.inputs[expression.input].type === 'text';
  if (expression.kind === 'value') return portable.values[expression.value].type === 'text';
  if (expression.kind !== 'call') return expression.kind === 'text' || expression.kind === 'recode';
  const { operator, of } = expression;
  if (operator === 'if' || operator === 'ifMissing') return isText(of[1], portable);
  return operator === 'lower' || operator === 'left' || operator === 'right';
}

/** The inputs and values of a portable model, as they are collected. */
export class Definitions {
  readonly inputs: Input[] = [];
  readonly values: Value[] = [];

  input(input: Input): Expression {
    return { kind: 'input', input: this.inputs.push(input) - 1 };
  }

  define(name: string, expression: Expression, type: Value['type'] = 'number'): Expression & { kind: 'value' } {
    if (expression.kind === 'value') return expression;
    return { kind: 'value', value: this.values.push({ name, type, expression }) - 1 };
  }
}

/** Puts off making something until it is first wanted, so that what no prediction needs is left out. */
export function lazily<Made>(make: () => Made): () => Made {
  let made: Made | undefined;
  return () => (made ??= make());
}
