import { isDeepStrictEqual } from 'node:util';
import { MISSING_MARKS } from '../../columns/words';
import type { Expression, Input, Operator, Portable } from '../portable/form';
import { ROW, type Dialect } from './dialects/dialect';
import { added } from './grouping';
import { Stages } from './stages';
import { Texts } from './texts';

/** Beyond these, exp is not a double. PostgreSQL fails on either side, and the others give infinity or 0. */
const EXPONENTS = { least: -745, most: 709.78 };

/** Older versions of SQLite parse only shallow expressions, so a part this deep becomes a column. */
const MOST_DEPTH = 5;

const COMPARISONS = new Map<Operator, string>([
  ['equal', '='],
  ['less', '<'],
  ['atMost', '<='],
]);
const CONDITIONS = new Set<Operator>([...COMPARISONS.keys(), 'and', 'or', 'not', 'isMissing', 'contains']);

const isCondition = (expression: Expression): boolean =>
  expression.kind === 'among' || (expression.kind === 'call' && CONDITIONS.has(expression.operator));

/** Writes a portable model's inputs, values and expressions. A number is always a double, and missing is NULL. */
export class Expressions {
  readonly stages = new Stages();
  private readonly texts: Texts;
  /** By value: its column. */
  readonly values: string[] = [];
  private readonly shared = new Map<Expression, string>();
  private depth = 0;

  constructor(
    private readonly portable: Portable,
    readonly dialect: Dialect,
  ) {
    const known = JSON.stringify([portable.inputs, portable.values], (key, own: unknown) =>
      key === 'name' ? '' : own,
    );
    this.texts = new Texts(dialect, this.stages, known);
    for (const { name, expression } of portable.values)
      this.values.push(this.stages.define(this.write(expression), { note: name }));
  }

  write(expression: Expression): string {
    const sql = this.bare(expression);
    const { number } = this.dialect;
    return isCondition(expression) ? `CASE ${sql} WHEN TRUE THEN ${number(1)} WHEN FALSE THEN ${number(0)} END` : sql;
  }

  private test(expression: Expression): string {
    return isCondition(expression) ? this.bare(expression) : `(${this.write(expression)} = 1)`;
  }

  /** For an operand that is written more than once. */
  private once(expression: Expression): string {
    if (expression.kind === 'number') return this.write(expression);
    if (!this.shared.has(expression)) this.shared.set(expression, this.stages.define(this.write(expression)));
    return this.shared.get(expression)!;
  }

  /** A condition is written as true or false. */
  private bare(expression: Expression): string {
    const { number, text, types } = this.dialect;
    switch (expression.kind) {
      case 'input':
        return this.read(this.portable.inputs[expression.input]);
      case 'value':
        return this.values[expression.value];
      case 'number':
        return expression.number === null ? `CAST(NULL AS ${types.number})` : number(expression.number);
      case 'text':
        return expression.text === null ? `CAST(NULL AS ${types.text})` : text(expression.text);
      case 'among':
        return `(${this.write(expression.of)} IN (${expression.numbers.map(number).join(', ')}))`;
      case 'recode': {
        const own = this.once(expression.of);
        const pairs = expression.pairs.map(
          ([from, to]) => `WHEN ${text(from)} THEN ${to === null ? 'NULL' : text(to)}`,
        );
        return pairs.length > 0 ? `CASE ${own} ${pairs.join(' ')} ELSE ${own} END` : own;
      }
      case 'code': {
        const { of, levels, anyCase } = expression;
        const input = of.kind === 'input' && this.portable.inputs[of.input];
        if (input && isDeepStrictEqual(input.levels, levels))
          return this.texts.asRead(this.cellText(input), levels, number);
        return this.texts[anyCase ? 'inAnyCase' : 'exactly'](this.once(of), levels, number);
      }
      case 'call': {
        const isDeep = ++this.depth % MOST_DEPTH === 0;
        const sql = this.called(expression.operator, expression.of);
        this.depth--;
        return isDeep ? this.stages.define(sql) : sql;
      }
    }
  }

  private cellText({ name }: Input): string {
    const text = `CAST(${this.dialect.name(ROW, name)} AS ${this.dialect.types.text})`;
    return this.stages.define(this.texts.trimmed(text), { note: name });
  }

  /** A word among numbers or dates is missing. What Coppice might read and the engine cannot, such as 1,200, stops the query. */
  private read(input: Input): string {
    const { dialect, texts, stages } = this;
    const { name, type, levels } = input;
    const text = this.cellText(input);
    if (type === 'text') {
      const unseen = `CASE WHEN ${text} NOT IN ${texts.list(MISSING_MARKS)} THEN ${text} END`;
      if (levels.length === 0) return stages.define(unseen);
      return stages.define(`COALESCE(${texts.asRead(text, levels, (code) => dialect.text(levels[code]))}, ${unseen})`);
    }
    const failure = dialect.fail(`${dialect.text(`${name} is not a plain ${type}: `)} || ${text}`);
    const read =
      type === 'date'
        ? `CASE WHEN ${text} LIKE '____-__-__%' THEN ${dialect.asTime(text)} END`
        : dialect.asNumber(text, dialect.name(ROW, name));
    const meant = `(${dialect.hasDigit(text)} AND ${text} <> '#DIV/0!') OR ${text} IN ('true', 'false')`;
    return stages.define(`CASE WHEN ${meant} THEN COALESCE(${read}, ${failure}) END`, { note: name });
  }

  private called(operator: Operator, of: Expression[]): string {
    const { number, functions, types } = this.dialect;
    const [first, second, third] = of;
    const both = (sign: string): string => `(${this.write(first)} ${sign} ${this.write(second)})`;
    const where = (test: string): string => `CASE WHEN ${this.once(first)} ${test} THEN ${this.once(first)} END`;
    switch (operator) {
      case 'equal':
      case 'less':
      case 'atMost':
        return both(COMPARISONS.get(operator)!);
      case 'and':
      case 'or':
        return `(${this.test(first)} ${operator.toUpperCase()} ${this.test(second)})`;
      case 'not':
        return `(NOT ${this.test(first)})`;
      case 'isMissing':
        return `(${this.write(first)} IS NULL)`;
      case 'ifMissing':
        return `COALESCE(${this.write(first)}, ${this.write(second)})`;
      case 'if':
        return `CASE ${this.test(first)} WHEN TRUE THEN ${this.write(second)} WHEN FALSE THEN ${this.write(third)} END`;
      case 'add':
        return added(of.map((part) => this.write(part)));
      case 'subtract':
        return both('-');
      case 'multiply':
        return both('*');
      case 'divide':
        return second.kind === 'number' && second.number
          ? both('/')
          : `(${this.write(first)} / NULLIF(${this.write(second)}, 0))`;
      case 'min':
      case 'max': {
        // The engines' own functions pass over NULL.
        const [a, b] = [this.once(first), this.once(second)];
        const [low, high] = operator === 'min' ? [a, b] : [b, a];
        return `CASE WHEN ${a} <= ${b} THEN ${low} WHEN ${a} > ${b} THEN ${high} END`;
      }
      case 'abs':
        return `abs(${this.write(first)})`;
      case 'floor': {
        // Some give a 64-bit integer. Larger doubles are whole already.
        const own = this.once(first);
        return `CASE WHEN abs(${own}) < 1e18 THEN CAST(floor(${own}) AS ${types.number}) ELSE ${own} END`;
      }
      case 'sqrt':
        return `sqrt(${where('>= 0')})`;
      case 'log':
        return `ln(${where('> 0')})`;
      case 'log10':
        return `log10(${where('> 0')})`;
      case 'exp':
        return `CASE WHEN ${this.once(first)} < ${EXPONENTS.least} THEN ${number(0)} ELSE exp(${where(`< ${EXPONENTS.most}`)}) END`;
      case 'power':
        return this.power(this.once(first), this.once(second));
      case 'lower':
        return this.texts.lower(this.write(first));
      case 'length':
        return `CAST(length(${this.write(first)}) AS ${types.number})`;
      case 'contains':
        return `(${functions.find}(${this.write(first)}, ${this.write(second)}) > 0)`;
      case 'left':
      case 'right': {
        const [own, count] = [this.write(first), (second as { number: number }).number];
        return this.texts.trimmed(operator === 'left' ? `substr(${own}, 1, ${count})` : this.dialect.right(own, count));
      }
    }
  }

  private power(base: string, exponent: string): string {
    const { number } = this.dialect;
    const size = this.stages.define(`${exponent} * ln(abs(NULLIF(${base}, 0)))`);
    return [
      `CASE WHEN ${base} = 0 AND ${exponent} < 0 OR ${base} < 0 AND ${exponent} <> floor(${exponent}) THEN NULL`,
      `WHEN ${size} > ${EXPONENTS.most} THEN NULL WHEN ${size} < ${EXPONENTS.least} THEN ${number(0)}`,
      `ELSE power(${base}, ${exponent}) END`,
    ].join(' ');
  }
}
