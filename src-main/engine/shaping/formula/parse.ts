import jsep from 'jsep';
import { InputError } from '$shared/errors';
import { capitalised, counted } from '$shared/format';
import { MOST_FORMULA_CHARACTERS } from '$shared/shaping';

/** A stretch of a formula; the end is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export class FormulaError extends InputError {
  constructor(
    readonly reason: string,
    readonly span: Span,
  ) {
    super(`At character ${span.start + 1}: ${reason}`);
  }
}

/** An operator is a call too, by its sign or word. */
export type Syntax = Span &
  (
    | { kind: 'number'; value: number }
    | { kind: 'text'; value: string }
    | { kind: 'name'; name: string }
    | { kind: 'call'; name: string; parts: Syntax[] }
  );

type Node = jsep.CoreExpression & Partial<Span> & { bracketed?: boolean };

/** Loosest first. */
const OPERATORS = [
  ['or', '||'],
  ['and', '&&'],
  ['not'],
  ['=', '==', '!=', '<>', '<', '<=', '>', '>=', 'in', 'not in'],
  ['+', '-'],
  ['*', '/'],
  ['^', '**'],
];
const SYNONYMS = new Map(Object.entries({ '||': 'or', '&&': 'and', '!': 'not', '==': '=', '<>': '!=', '**': '^' }));
const CLOSERS = new Map(Object.entries({ '[': ']', '`': '`', '"': '"', "'": "'", '“': '”', '‘': '’' }));
/** Stands to the left of `not`. As a binary operator it can bind more loosely than `=`, which jsep's unary ones cannot. */
const NOTHING = 'Nothing';

/** A name in brackets or backticks, or a text. Its closing mark is doubled within it, as in SQL and spreadsheets. */
function enclosed(scope: jsep.HookScope, closer: string): jsep.Expression {
  const { expr, index: start } = scope;
  let end = expr.indexOf(closer, start + 1);
  while (end >= 0 && expr[end + 1] === closer) end = expr.indexOf(closer, end + 2);
  if (end < 0) throw new FormulaError(`This ${expr[start]} has no closing ${closer}.`, { start, end: expr.length });
  scope.index = end + 1;
  const text = expr.slice(start + 1, end).replaceAll(closer + closer, closer);
  return ']`'.includes(closer) ? { type: 'Identifier', name: text } : { type: 'Literal', value: text };
}

let handingBack = false;

/** Reads what jsep does not know, hands the rest back to it, and notes where each token lies. */
function readToken(this: jsep.HookScope, found: { node?: jsep.Expression }): void {
  if (handingBack) return void (handingBack = false);
  const { index: start, char } = this;
  const closer = CLOSERS.get(char);
  const negates = /^(not|Not|NOT)[\s([`]/.test(this.expr.slice(start, start + 4));
  handingBack = !closer && !negates;
  const node = closer ? enclosed(this, closer) : negates ? { type: NOTHING } : this.gobbleToken();
  const end = this.expr.slice(0, this.index).trimEnd().length;
  if (node) found.node = Object.assign(node, { start, end, bracketed: char === '(' });
}

jsep.removeAllBinaryOps();
jsep.removeAllLiterals();
jsep.removeUnaryOp('~');
jsep.addIdentifierChar('.');
jsep.hooks.add('gobble-token', readToken);
OPERATORS.forEach((operators, place) => {
  for (const operator of operators)
    for (const spelling of [operator, operator.toUpperCase(), capitalised(operator)])
      jsep.addBinaryOp(spelling, place + 1, ['not', '^', '**'].includes(operator));
});

const call = (name: string, parts: Syntax[], span: Span): Syntax => ({ kind: 'call', name, parts, ...span });

function binary(node: jsep.BinaryExpression & Node, around: Span): Syntax {
  const name = SYNONYMS.get(node.operator) ?? node.operator.toLowerCase();
  const [left, right] = [node.left as Node, node.right as Node];
  if (name === 'not' && node.left.type === NOTHING) {
    const part = translate(right, around);
    return call(name, [part], { start: left.start!, end: part.end });
  }
  const listed = name.endsWith('in') && right.type === 'SequenceExpression' ? right.expressions : [right];
  const parts = [left, ...listed].map((part) => translate(part as Node, around));
  const span = { start: node.start ?? parts[0].start, end: node.end ?? right.end ?? parts.at(-1)!.end };
  if (name === 'not') throw new FormulaError('"not" goes before a condition. For "is not", write !=.', span);
  // In mathematics -x^2 is -(x^2), but jsep binds the sign first.
  if (name === '^' && left.type === 'UnaryExpression' && left.operator === '-' && !left.bracketed)
    return call('-', [call(name, [translate(left.argument as Node, around), parts[1]], span)], span);
  return call(name, parts, span);
}

function translate(node: Node, around: Span): Syntax {
  const span = { start: node.start ?? around.start, end: node.end ?? around.end };
  const part = (own: jsep.Expression): Syntax => translate(own as Node, span);
  switch (node.type) {
    case 'Literal':
      if (typeof node.value === 'string') return { kind: 'text', value: node.value.normalize(), ...span };
      if (!Number.isFinite(node.value)) throw new FormulaError('This number is too large.', span);
      return { kind: 'number', value: Number(node.value), ...span };
    case 'Identifier':
      return { kind: 'name', name: node.name.normalize(), ...span };
    case 'ThisExpression':
      return { kind: 'name', name: 'this', ...span };
    case 'UnaryExpression':
      return call(SYNONYMS.get(node.operator) ?? node.operator, [part(node.argument)], span);
    case 'BinaryExpression':
      return binary(node, span);
    case 'CallExpression':
      if (node.callee.type !== 'Identifier') break;
      return call((node.callee as jsep.Identifier).name, node.arguments.map(part), span);
    case 'ConditionalExpression':
      return call('if', [node.test, node.consequent, node.alternate].map(part), span);
    case 'Compound':
    case 'SequenceExpression': {
      const pieces = node.type === 'Compound' ? node.body : node.expressions;
      if (pieces.length === 0) throw new FormulaError('The formula is empty.', span);
      const hints = 'A name with spaces goes in brackets, as in [Lot Area], and decimals follow a point.';
      throw new FormulaError(`An operator such as + or "and" is missing before this. ${hints}`, part(pieces[1]));
    }
  }
  throw new FormulaError('An operator such as * or "and" is missing here, or a pair of brackets.', span);
}

/** jsep's messages are for programmers. */
function reasonFor(description: string, formula: string, at: number): string {
  if (/^(Unclosed \(|Expected \))/.test(description)) return 'A closing ) is missing.';
  if (description.startsWith('Variable names')) return 'A name that starts with a digit goes in brackets, as in [1st].';
  if (/^(Expected expression|missing unaryOp)/.test(description)) return 'A value is missing here.';
  return at < formula.length ? `${formula[at]} is not expected here.` : 'The formula ends too early.';
}

export function parseFormula(formula: string): Syntax {
  const whole = { start: 0, end: formula.length };
  if (formula.length > MOST_FORMULA_CHARACTERS)
    throw new FormulaError(`A formula may have ${counted(MOST_FORMULA_CHARACTERS, 'character')} at most.`, whole);
  try {
    // Spreadsheets start a formula with "=".
    return translate(
      jsep(formula.replace(/\s/g, (space) => (space < '~' ? space : ' ')).replace(/^( *)=/, '$1 ')) as Node,
      whole,
    );
  } catch (error) {
    if (error instanceof RangeError) throw new FormulaError('The formula is nested too deeply.', whole);
    const { index, description } = error as { index?: number; description: string };
    if (index === undefined) throw error;
    const start = Math.min(index, formula.length);
    throw new FormulaError(reasonFor(description, formula, index), { start, end: Math.min(start + 1, formula.length) });
  } finally {
    handingBack = false;
  }
}
