import type { Term } from '../../../engine/shaping/formula/term';
import { typedDate } from '../../../engine/shaping/frame';
import { DATE_PARTS, DAY, remainder, type Share } from './calendar';
import { call, operand, sum } from './expressions';
import type { Expression, Operator } from './form';

interface Scope {
  column(name: string): Expression;
  share: Share;
}

/** Those that fold their operands from left to right, or have just one. */
const PLAIN = new Map<string, Operator>([
  ['*', 'multiply'],
  ['/', 'divide'],
  ['^', 'power'],
  ['=', 'equal'],
  ['ln', 'log'],
  ...(
    [
      ...['and', 'or', 'not', 'isMissing', 'ifMissing', 'min', 'max', 'abs', 'floor', 'sqrt', 'log', 'log10', 'exp'],
      ...['lower', 'length', 'left', 'right'],
    ] as Operator[]
  ).map((operator) => [operator.toLowerCase(), operator] as const),
]);

const negated = (number: Expression): Expression => call('subtract', 0, number);
const nearest = (number: Expression): Expression => call('floor', sum([number, 0.5]));

/** Halved, so that a long list does not nest deeply. */
function anyOf(tests: Expression[]): Expression {
  const half = tests.length >> 1;
  return half === 0 ? tests[0] : call('or', anyOf(tests.slice(0, half)), anyOf(tests.slice(half)));
}

const choice = ([test, value, ...rest]: Expression[]): Expression =>
  call('if', test, value, rest.length === 1 ? rest[0] : choice(rest));

function rounded(given: Expression, decimals: Expression, share: Share): Expression {
  const number = share(given);
  const byScale = (scale: Expression, up: Operator, down: Operator): Expression => {
    const scaled = share(call('abs', call(up, number, scale)));
    const nudged = call('if', call('less', scaled, 1e14), call('multiply', scaled, 1 + Number.EPSILON), scaled);
    return call(down, call('multiply', call('if', call('less', number, 0), -1, 1), nearest(nudged)), scale);
  };
  if (decimals.kind === 'number' && decimals.number !== null && decimals.number >= 0)
    return byScale(operand(10 ** Math.trunc(decimals.number)), 'multiply', 'divide');
  const places = share(decimals);
  const scale = share(call('power', 10, call('floor', call('abs', places))));
  const [coarse, fine] = [byScale(scale, 'divide', 'multiply'), byScale(scale, 'multiply', 'divide')];
  return call('if', call('less', places, 0), coarse, fine);
}

/** Days are added to a date or taken from it, and two dates differ by days. */
function added(sign: string, { kind }: Term, parts: Term[], of: Expression[]): Expression {
  const signed = (number: Expression): Expression => (sign === '-' ? negated(number) : number);
  if (of.length === 1) return signed(of[0]);
  if (kind === 'date') {
    const [date, days] = sign === '+' && parts[1].kind === 'date' ? of.toReversed() : of;
    return sum([date, nearest(call('multiply', signed(days), DAY))]);
  }
  const result = call(sign === '-' ? 'subtract' : 'add', ...of);
  return parts.some((part) => part.kind === 'date') ? call('divide', result, DAY) : result;
}

function compared(sign: string, parts: Term[], of: Expression[]): Expression {
  const levels = parts.find(({ field }) => field?.type === 'ordinal')?.field?.levels;
  const ranks = of.map((text): Expression => (levels ? { kind: 'code', of: text, levels, anyCase: false } : text));
  return call(sign.endsWith('=') ? 'atMost' : 'less', ...(sign.startsWith('<') ? ranks : ranks.toReversed()));
}

function applied(term: Term, scope: Scope): Expression {
  const { name, parts } = term.call!;
  const { share } = scope;
  const datePart = DATE_PARTS.get(name);
  const dated = datePart !== undefined || parts.some(({ kind }) => kind === 'date');
  const textual = parts.some(({ kind }) => kind === 'text') && !dated;
  const of = parts.map((part, place): Expression => {
    if (dated && typeof part.literal === 'string') return operand(typedDate(part.literal));
    const isTest = name === 'if' && place % 2 === 0 && place < parts.length - 1;
    const wantsText = textual || ['lower', 'length', 'left', 'right'].includes(name);
    return part.kind === 'missing' && wantsText && !isTest ? { kind: 'text', text: null } : translate(part, scope);
  });
  const [first, second] = of;
  const plain = PLAIN.get(name);
  if (plain) return of.length === 1 ? call(plain, first) : of.reduce((left, right) => call(plain, left, right));
  if (datePart) return datePart(share(first), share);
  switch (name) {
    case '+':
    case '-':
      return added(name, term, parts, of);
    case '<':
    case '<=':
    case '>':
    case '>=':
      return compared(name, parts, of);
    case '!=':
      return call('not', call('equal', first, second));
    case 'in':
    case 'not in': {
      const found = anyOf(of.slice(1).map((option) => call('equal', first, option)));
      return name === 'in' ? found : call('not', found);
    }
    case 'if':
      return choice(of);
    case 'round':
      return rounded(first, of.at(1) ?? operand(0), share);
    case 'ceiling':
      return negated(call('floor', negated(first)));
    case 'mod':
      return remainder(share(first), share(second));
    case 'contains':
      return call('contains', call('lower', first), { kind: 'text', text: String(parts[1].literal).toLowerCase() });
  }
  throw new Error(`The function ${name} has no portable form.`);
}

/** A formula that has been checked, in the portable form's few operators. */
export function translate(term: Term, scope: Scope): Expression {
  if (term.call) return applied(term, scope);
  if (term.field) return scope.column(term.field.name);
  if (typeof term.literal === 'string') return { kind: 'text', text: term.literal };
  return operand(term.compute({ rows: 1, cells: () => new Float64Array(1) })[0]);
}
