import { InputError } from '$shared/errors';
import { quoted } from '../../columns/words';
import { literal } from '../patterns';
import type { Expression, Operator, Portable } from '../portable/form';
import { isText } from '../portable/expressions';
import type { Graph, Source, Wire } from './graph';
import { caseless, inAnyCase, matches, placeOf, readText, replaced } from './texts';

/** These keep a missing number missing by themselves. */
const ARITHMETIC: Partial<Record<Operator, string>> = {
  add: 'Add',
  subtract: 'Sub',
  multiply: 'Mul',
  divide: 'Div',
  abs: 'Abs',
  floor: 'Floor',
  sqrt: 'Sqrt',
  log: 'Log',
  exp: 'Exp',
};

/** Turns expressions into columns of doubles, where NaN is missing, or of strings. */
export class Expressions {
  private readonly inputs: Wire[];
  private readonly values: Wire[] = [];
  private readonly written = new Map<Expression, Wire>();

  constructor(
    readonly graph: Graph,
    private readonly portable: Portable,
  ) {
    this.inputs = portable.inputs.map(({ name, type, levels }) =>
      type === 'text' ? readText(graph, name, levels) : this.finite(name),
    );
    for (const { expression } of portable.values) this.values.push(this.write(expression));
  }

  write(expression: Expression): Wire {
    if (!this.written.has(expression)) this.written.set(expression, this.translate(expression));
    return this.written.get(expression)!;
  }

  private translate(expression: Expression): Wire {
    const { graph } = this;
    switch (expression.kind) {
      case 'input':
        return this.inputs[expression.input];
      case 'value':
        return this.values[expression.value];
      case 'number':
        return graph.wire(expression.number ?? NaN);
      case 'text':
        return graph.text(expression.text ?? '');
      case 'call':
        return this.call(expression.operator, expression.of);
      case 'among': {
        const number = this.write(expression.of);
        const found = graph.asNumber(graph.do('Equal', number, graph.row(expression.numbers)));
        return this.unlessMissing([expression.of], graph.do('ReduceMax', found, graph.integer(1)));
      }
      case 'recode': {
        const text = this.write(expression.of);
        const from = expression.pairs.map(([level]) => level);
        const to = expression.pairs.map(([, level]) => level ?? '');
        return replaced(graph, text, placeOf(graph, text, from, from.map(literal)), to);
      }
      case 'code': {
        const { of, levels, anyCase } = expression;
        const known = new Set(of.kind === 'input' ? this.portable.inputs[of.input].levels : []);
        const settled = !anyCase && levels.every((level) => known.has(level));
        const patterns = settled ? [] : anyCase ? caseless(levels) : levels.map(literal);
        const codes = graph.constant(Float64Array.from([NaN, ...levels.keys()]));
        return graph.do('Gather', codes, placeOf(graph, this.write(of), levels, patterns));
      }
    }
  }

  private call(operator: Operator, of: Expression[]): Wire {
    const { graph } = this;
    if (operator === 'contains') return this.contains(of);
    const wires = of.map((operand) => this.write(operand));
    const [first, second, third] = wires;
    const arithmetic = ARITHMETIC[operator];
    if (arithmetic && wires.length === 1) return this.finite(graph.do(arithmetic, first));
    if (arithmetic) return this.finite(wires.reduce((left, right) => graph.do(arithmetic, left, right)));
    const condition = (truth: Wire): Wire => this.unlessMissing(of, graph.asNumber(truth));
    switch (operator) {
      case 'power':
        return this.unlessMissing(of, this.finite(graph.do('Pow', first, second)));
      case 'min':
      case 'max':
        return this.unlessMissing(of, graph.do(operator === 'min' ? 'Min' : 'Max', ...wires));
      case 'log10':
        return this.finite(graph.do('Div', graph.do('Log', first), Math.LN10));
      case 'equal': {
        const place = of.findIndex(({ kind }) => kind === 'text');
        const constant = of[place];
        if (constant?.kind !== 'text') return condition(graph.do('Equal', first, second));
        return condition(matches(graph, wires[1 - place], literal(constant.text ?? '')));
      }
      case 'less':
        return condition(graph.do('Less', first, second));
      case 'atMost':
        return condition(graph.do('LessOrEqual', first, second));
      case 'not':
        return graph.do('Sub', 1, first);
      case 'and':
      case 'or': {
        const decisive = +(operator === 'or');
        const settled = graph.do('Or', graph.do('Equal', first, decisive), graph.do('Equal', second, decisive));
        return graph.do('Where', settled, decisive, this.unlessMissing(of, 1 - decisive));
      }
      case 'isMissing':
        return graph.asNumber(this.isMissing(of[0]));
      case 'ifMissing':
        return graph.do('Where', this.isMissing(of[0]), second, first);
      case 'if': {
        const chosen = graph.do('Where', graph.do('Equal', first, 0), third, second);
        return this.unlessMissing([of[0]], chosen, isText(of[1], this.portable) ? graph.text('') : NaN);
      }
      default:
        throw new InputError(
          `The formula for ${quoted(this.portable.values[this.values.length].name)} uses ${operator}(), which ONNX cannot express. Export it as SQL or PMML, or make that column before the table is read.`,
        );
    }
  }

  /** A pattern that ignores case takes the place of lowering the text. */
  private contains([text, part]: Expression[]): Wire {
    const lowered = text.kind === 'call' && text.operator === 'lower';
    const searched = lowered ? text.of[0] : text;
    const wanted = (lowered ? inAnyCase : literal)((part.kind === 'text' && part.text) || '');
    return this.unlessMissing(
      [searched],
      this.graph.asNumber(matches(this.graph, this.write(searched), `(?s).*${wanted}.*`)),
    );
  }

  private isMissing(expression: Expression): Wire {
    const { graph } = this;
    const wire = this.write(expression);
    return isText(expression, this.portable) ? graph.do('Equal', wire, graph.text('')) : graph.do('IsNaN', wire);
  }

  private unlessMissing(operands: Expression[], result: Source, missing: Source = NaN): Wire {
    const absent = operands.map((operand) => this.isMissing(operand)).reduce((a, b) => this.graph.do('Or', a, b));
    return this.graph.do('Where', absent, missing, result);
  }

  private finite(number: Wire): Wire {
    return this.graph.do('Where', this.graph.do('IsInf', number), NaN, number);
  }
}
