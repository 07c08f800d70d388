import { isExactNumber, respelled } from '../../columns/level-column';
import { placesBy } from '../../columns/words';
import type { Names } from '../names';
import { literal, missingCell, SPACE } from '../patterns';
import { isText } from '../portable/expressions';
import type { Expression, Input, Portable } from '../portable/form';
import { element, type Element } from './elements';
import {
  apply,
  BODIES,
  constant,
  definition,
  finite,
  missing,
  OWN,
  reference,
  replace,
  typed,
  where,
  type DataType,
} from './functions';

const TEXT_AROUND_SPACES = String.raw`(?s)^${SPACE}*(.*?)${SPACE}*\z`;
/** Its groups are a decimal without a plus sign or idle zeros. */
const DECIMAL = String.raw`^\+?(-?)0*(\d+?)(?:\.0+|(\.\d*?[1-9])0*)?\z`;

/** The fields that one model derives from those that it is given. */
export class Derived {
  readonly fields: Element[] = [];

  constructor(private readonly names: Names) {}

  /** Returns the field's name. */
  name(wanted: string, expression: Element, type: DataType = 'double'): string {
    const name = this.names.claim(wanted);
    this.fields.push(element('DerivedField', { name, ...typed(type) }, [expression]));
    return name;
  }

  define(wanted: string, expression: Element, type?: DataType): Element {
    return expression.name === 'FieldRef' ? expression : reference(this.name(wanted, expression, type));
  }
}

/** Turns a model's inputs, values and expressions into derived fields. */
export class Expressions {
  readonly derived: Derived;
  /** By value: the name of its field. */
  readonly values: string[] = [];
  /** Those that the file defines, each after any that it calls. */
  readonly functions = new Map<string, Element>();
  private readonly inputs: Element[];

  constructor(
    private readonly portable: Portable,
    names: Names,
  ) {
    this.derived = new Derived(names);
    this.defined('finite', [reference('a')], ['double'], 'double');
    this.inputs = portable.inputs.map((input) =>
      input.type === 'text' ? this.readText(input) : finite(reference(input.name)),
    );
    for (const { name, type, expression } of portable.values)
      this.values.push(
        this.derived.name(`value(${name})`, this.write(expression), type === 'text' ? 'string' : 'double'),
      );
  }

  write(expression: Expression): Element {
    switch (expression.kind) {
      case 'input':
        return this.inputs[expression.input];
      case 'value':
        return reference(this.values[expression.value]);
      case 'number':
        return expression.number === null ? missing('double') : constant(expression.number);
      case 'text':
        return expression.text ? constant(expression.text) : missing('string');
      case 'call':
        return this.call(expression);
      case 'among': {
        const number = this.derived.define('number', this.write(expression.of));
        return where(apply('isNotMissing', number), apply('if', apply('isIn', number, ...expression.numbers), 1, 0));
      }
      case 'recode': {
        const text = this.text(this.write(expression.of));
        const kept = expression.pairs.filter((pair): pair is [string, string] => pair[1] !== null);
        const dropped = expression.pairs.filter(([, to]) => to === null).map(([from]) => constant(from));
        const recoded = this.firstOf(this.mapped(text, kept, 'string'), text, 'string');
        return dropped.length > 0 ? where(apply('isNotIn', text, ...dropped), recoded) : recoded;
      }
      case 'code': {
        const { of, levels, anyCase } = expression;
        const text = this.text(this.write(of));
        const codes = levels.map((level, code): [string, string] => [level, String(code)]);
        const exact = this.mapped(text, codes, 'double');
        if (!anyCase) return exact;
        const lowered = aloneBy(levels, (level) => level.toLowerCase(), String);
        return this.firstOf(exact, this.mapped(this.lower(text), lowered, 'double'), 'double');
      }
    }
  }

  private call(call: Expression & { kind: 'call' }): Element {
    const { operator, of } = call;
    const typeOf = (own: Expression): DataType => (isText(own, this.portable) ? 'string' : 'double');
    const operands = of.map((operand) => this.write(operand));
    const [, second] = of;
    if (operator === 'left' || operator === 'right') {
      const part = `(.{0,${second.kind === 'number' ? second.number : 0}})`;
      const pattern = String.raw`(?s)^${operator === 'left' ? `${part}.*` : `.*?${part}`}\z`;
      return replace(replace(operands[0], pattern, '$1'), TEXT_AROUND_SPACES, '$1');
    }
    if (operator === 'contains')
      operands[1] = constant(`(?:${literal((second.kind === 'text' && second.text) || '')})`);
    if (operator !== 'add') return this.defined(operator, operands, of.map(typeOf), typeOf(call));
    // Halved, so that a long sum does not nest deeply.
    const added = (parts: Element[], half = (parts.length + 1) >> 1): Element =>
      parts.length === 1
        ? parts[0]
        : this.defined('add', [added(parts.slice(0, half)), added(parts.slice(half))], ['double', 'double'], 'double');
    return added(operands);
  }

  private defined(operator: keyof typeof BODIES, operands: Element[], types: DataType[], gives: DataType): Element {
    const name = `${OWN}${operator}${types.includes('string') ? '-text' : ''}`;
    const parameters = types.map((type, place): [string, DataType] => ['abc'[place], type]);
    if (!this.functions.has(name)) this.functions.set(name, definition(name, parameters, gives, BODIES[operator]));
    return apply(name, ...operands);
  }

  private firstOf(first: Element, second: Element, type: DataType): Element {
    return this.defined('ifMissing', [first, second], [type, type], type);
  }

  private lower(text: Element): Element {
    return this.defined('lower', [text], ['string'], 'string');
  }

  private text(text: Element): Element {
    return this.derived.define('text', text, 'string');
  }

  /** Missing for a text that is not listed. */
  private mapped(text: Element, pairs: [string, string][], dataType: DataType): Element {
    if (pairs.length === 0) return missing(dataType);
    const rows = pairs.map(([from, to]) => element('row', {}, [element('from', {}, from), element('to', {}, to)]));
    return element('MapValues', { outputColumn: 'to', dataType }, [
      element('FieldColumnPair', { field: this.text(text).attributes.field, column: 'from' }),
      element('InlineTable', {}, rows),
    ]);
  }

  /** A cell as scoring reads it. */
  private readText({ name, levels }: Input): Element {
    const text = this.derived.define(`trimmed(${name})`, replace(reference(name), TEXT_AROUND_SPACES, '$1'), 'string');
    const key = levels.some(isExactNumber) ? replace(this.lower(text), DECIMAL, '$1$2$3') : this.lower(text);
    const alike = aloneBy(levels, respelled, (code) => levels[code]);
    const isMark = apply('matches', text, constant(String.raw`^${missingCell(levels)}\z`));
    const read = where(apply('not', isMark), this.firstOf(this.mapped(key, alike, 'string'), text, 'string'));
    return this.derived.define(`read(${name})`, read, 'string');
  }
}

/** The keys that only one level has, each with what stands for that level. */
const aloneBy = (
  levels: string[],
  keyOf: (level: string) => string,
  result: (code: number) => string,
): [string, string][] =>
  [...placesBy(levels, keyOf)].filter(([, codes]) => codes.length === 1).map(([key, [code]]) => [key, result(code)]);
