import type { MergeStep, MissingStep } from '$shared/shaping';
import type { ColumnInfo } from '$shared/table';
import type { Model } from '../../../engine/model/model';
import { compileFormula } from '../../../engine/shaping/formula/compile';
import type { Field } from '../../../engine/shaping/frame';
import { operationOf, typedValue } from '../../../engine/shaping/operations';
import { call, lazily, type Definitions } from './expressions';
import type { Expression, Input } from './form';
import { translate } from './formula';

/** The value that holds a feature's cell: a number, or the code of a level. */
export type Features = (feature: number) => Expression & { kind: 'value' };

const typeOf = ({ type }: ColumnInfo): Input['type'] =>
  type === 'numeric' ? 'number' : type === 'date' ? 'date' : 'text';

function replaced(step: MergeStep | MissingStep, field: Field, of: Expression): Expression {
  const groups = step.kind === 'merge' ? step.groups : [{ into: null, levels: step.values }];
  const pairs = [...new Map(groups.flatMap(({ into, levels }) => levels.map((level) => [level, into])))];
  if (typeOf(field) === 'text') return { kind: 'recode', of, pairs };
  return groups.reduce<Expression>((otherwise, { into, levels }) => {
    if (levels.length === 0) return otherwise;
    const found: Expression = { kind: 'among', of, numbers: levels.map((level) => typedValue(field, level)) };
    return call('if', found, into === null ? NaN : typedValue(field, into), otherwise);
  }, of);
}

/** Follows the model's shaping steps from its inputs. A feature is defined when it is first asked for. */
export function featuresOf({ columns, replay }: Model, definitions: Definitions): Features {
  let fields: Field[] = replay?.inputs ?? columns;
  const cells = new Map(
    fields.map((field) => [
      field.name,
      lazily(() => definitions.input({ name: field.name, type: typeOf(field), levels: field.levels })),
    ]),
  );
  for (const step of replay?.steps ?? []) {
    if (step.kind === 'filter') continue;
    const [known, earlier] = [fields, new Map(cells)];
    const made = operationOf(step, known).makes!;
    const { name } = made;
    fields = [...known.filter((field) => field.name !== name), made];
    if (step.kind === 'order') continue;
    const column = (own: string): Expression => earlier.get(own)!();
    const share = (part: Expression): Expression =>
      part.kind === 'call' ? definitions.define(`part of ${name}`, part) : part;
    const expression = (): Expression =>
      step.kind === 'formula'
        ? translate(compileFormula(step.formula, known).term, { column, share })
        : replaced(step, made, column(name));
    const type = typeOf(made) === 'text' ? 'text' : 'number';
    cells.set(
      name,
      lazily(() => definitions.define(name, expression(), type)),
    );
  }
  const features = columns.map((column) =>
    lazily(() => {
      const { name, levels } = column;
      const of = cells.get(name)!();
      // Reading has matched an input's letter case already, but only with the levels that it had before any filter.
      const anyCase = of.kind !== 'input' || definitions.inputs[of.input].levels.length > levels.length;
      const coded: Expression = { kind: 'code', of, levels, anyCase };
      return definitions.define(name, typeOf(column) === 'text' ? coded : of);
    }),
  );
  return (feature) => features[feature]();
}
