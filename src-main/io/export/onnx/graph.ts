import type { Names } from '../names';
import { attribute, ELEMENTS, tensor, type Attribute, type Cells } from './messages';

/** The name of a tensor with a row for each row scored, or with one row that stands for all. */
export type Wire = string;

/** A bare number stands for a constant. */
export type Source = Wire | number;

export const LEARNING_DOMAIN = 'ai.onnx.ml';
const LEARNING_OPERATORS = new Set(['LabelEncoder', 'TreeEnsemble']);

/** The nodes and constants of a model, as they are collected. */
export class Graph {
  readonly nodes: object[] = [];
  readonly constants: object[] = [];
  private readonly known = new Map<string, Wire>();

  /** `anyInput` tells how many rows there are. Without inputs there is one. */
  constructor(
    private readonly names: Names,
    private readonly anyInput?: Wire,
  ) {}

  constant(cells: Cells, shape?: number[]): Wire {
    const name = this.names.claim('constant');
    this.constants.push(tensor(cells, shape, name));
    return name;
  }

  text(text: string): Wire {
    return this.once(['text', text], () => this.constant([text], [1, 1]));
  }

  integer(number: number): Wire {
    return this.once(['integer', number], () => this.constant(BigInt64Array.of(BigInt(number))));
  }

  /** The same operation on the same sources is done once. */
  do(operator: string, ...sources: Source[]): Wire {
    return this.once([operator, ...sources.map((source) => this.wire(source))], () => this.node(operator, sources));
  }

  node(
    operator: string,
    sources: Source[],
    attributes: Record<string, Attribute> = {},
    outputs = [this.names.claim(operator)],
  ): Wire {
    this.nodes.push({
      operator,
      domain: LEARNING_OPERATORS.has(operator) ? LEARNING_DOMAIN : '',
      inputs: sources.map((source) => this.wire(source)),
      outputs,
      attributes: Object.entries(attributes).map(([key, value]) => attribute(key, value)),
    });
    return outputs[0];
  }

  wire(source: Source): Wire {
    if (typeof source === 'string') return source;
    const constant = this.once(['number', String(source)], () => this.constant(Float64Array.of(source), [1, 1]));
    // onnxruntime drops a step that adds 0 or multiplies by 1, and judges a constant's value in single precision.
    const single = Math.fround(source);
    return single !== source && (single === 0 || single === 1) ? this.forEveryRow(constant) : constant;
  }

  /** Repeats what has only one row. */
  forEveryRow(source: Source): Wire {
    return this.anyInput === undefined ? this.wire(source) : this.do('Expand', source, this.do('Shape', this.anyInput));
  }

  sideBySide(sources: Source[]): Wire {
    const columns = sources.map((source) => this.forEveryRow(source));
    return columns.length === 1 ? columns[0] : this.node('Concat', columns, { axis: 1 });
  }

  asNumber(truth: Wire): Wire {
    return this.node('Cast', [truth], { to: ELEMENTS.double });
  }

  /** Each row from least to greatest, and the columns that its numbers came from. */
  sorted(matrix: Wire, width: number): Wire[] {
    const outputs = [this.names.claim('sorted'), this.names.claim('order')];
    this.node('TopK', [matrix, this.integer(width)], { largest: 0 }, outputs);
    return outputs;
  }

  row(numbers: number[]): Wire {
    return numbers.length === 1
      ? this.wire(numbers[0])
      : this.constant(Float64Array.from(numbers), [1, numbers.length]);
  }

  private once(parts: (string | number)[], make: () => Wire): Wire {
    const key = JSON.stringify(parts);
    if (!this.known.has(key)) this.known.set(key, make());
    return this.known.get(key)!;
  }
}
