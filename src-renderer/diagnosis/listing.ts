import type { JudgedSet, RowChoice } from '$shared/diagnosis';
import type { Study } from '$shared/results';
import type { ColumnSummary, NumberSummary, TableSummary } from '$shared/table';

const ORDERS: Record<RowChoice['kind'], string> = {
  cell: ', surest first',
  point: '',
  probability: ', likeliest first',
  prediction: ', highest first',
  residual: ', highest residual first',
  error: ', worst first',
  subgroup: ', worst first',
};

export const orderOf = ({ kind }: RowChoice): string => ORDERS[kind];

/** The grid takes a column's decimals from its spread. */
const SHARES: NumberSummary = {
  min: 0,
  max: 1,
  mean: 0.5,
  deviation: 0.25,
  quartiles: [0.25, 0.5, 0.75],
  whole: false,
  binWidth: 1,
  histogram: [],
};

/** The columns that a page of chosen rows has before the table's own. */
export function leadingColumns(table: TableSummary, study: Study, set: JudgedSet, choice: RowChoice): ColumnSummary[] {
  const target = table.columns.find(({ name }) => name === study.target)!;
  const column = (name: string, numbers?: NumberSummary): ColumnSummary => ({
    ...target,
    name,
    type: numbers ? 'numeric' : 'categorical',
    numbers,
  });
  const split = set === 'cv' ? [column('Split', { ...SHARES, whole: true })] : [];
  if (study.task === 'regression') {
    const amounts = { ...target.numbers!, whole: false };
    return [column('Actual', target.numbers), column('Predicted', amounts), column('Residual', amounts), ...split];
  }
  const measure = choice.kind === 'probability' ? `P(${study.classes[choice.positive]})` : 'P(predicted)';
  return [column('Actual'), column('Predicted'), column(measure, SHARES), ...split];
}
