import { counted, someOf } from '$shared/format';
import type { Finding, Remedy } from '$shared/health';
import { sumOf } from '$shared/numbers';
import { mergeStep, nameInFormula } from '$shared/shaping';
import type { ColumnInfo } from '$shared/table';
import { defineTask } from '../run';
import type { Dataset } from '../table/dataset';
import { BLOCK_ROWS, gather } from '../table/table';
import { NAMED } from './findings';

/** A class that every split can hold out is still rare with fewer rows than this, and under a tenth of an even share. */
const FEW_ROWS = 30;
const MOST_BARS = 6;

export const classRowsTask = defineTask(
  'healthClassRows',
  ({ target, classes, rows }: Pick<Dataset, 'target' | 'classes' | 'rows'>, context): number[] => {
    const counts = new Array<number>(classes).fill(0);
    const cells = new Float64Array(BLOCK_ROWS);
    for (let start = 0; start < rows.length; start += BLOCK_ROWS) {
      const some = rows.subarray(start, start + BLOCK_ROWS);
      gather(target, some, cells);
      for (let i = 0; i < some.length; i++) counts[cells[i]]++;
      context.advance(0);
    }
    return counts;
  },
);

/** `type` is the column's own, and `levels` are its classes. Two classes have to be left. */
function remedyFor({ name, type, levels }: ColumnInfo, rare: string[], enoughTogether: boolean): Remedy | null {
  if (type !== 'numeric' && enoughTogether && rare.length < levels.length) {
    const into = levels.some((level) => /^other$/i.test(level) && !rare.includes(level)) ? 'Rare classes' : 'Other';
    return { label: `Merge them into "${into}"`, step: mergeStep(name, rare, into) };
  }
  if (levels.length - rare.length < 2) return null;
  const values = rare.map((level) => (type === 'numeric' ? level : `"${level.replaceAll('"', '""')}"`));
  const test = rare.length === 1 ? `!= ${values[0]}` : `not in (${values.join(', ')})`;
  const step = { kind: 'filter' as const, formula: `${nameInFormula(name)} ${test}` };
  return { label: `Leave ${rare.length === 1 ? 'its' : 'their'} rows out`, step };
}

/** `counts` are the learning rows of each class, and `enough` is how many the splits need. */
export function rareClassFinding(target: ColumnInfo, counts: number[], enough: number): Finding[] {
  const rows = sumOf(counts);
  const least = Math.max(enough, Math.min(FEW_ROWS, Math.ceil(rows / counts.length / 10)));
  const classes = target.levels
    .map((label, code) => ({ label, values: [counts[code]] }))
    .sort((a, b) => a.values[0] - b.values[0]);
  const rare = classes.filter(({ values }) => values[0] < least);
  if (rare.length === 0) return [];
  const names = rare.map(({ label }) => label);
  const count = sumOf(rare.map(({ values }) => values[0]));
  const remedy = remedyFor(target, names, count >= least);
  return [
    {
      kind: 'rare-classes',
      severity: 'warning',
      columns: [target.name],
      title: `"${target.name}" has ${counted(rare.length, 'rare class', 'rare classes')}`,
      message: `Classes with fewer than ${least} learning rows (${someOf(names, NAMED)}) can hardly be learned or judged.${remedy ? '' : ' Only more rows will mend that.'}`,
      evidence: { rows, count, share: count / rows },
      picture: {
        title: 'Learning rows of the rarest classes, and of the commonest',
        unit: 'rows',
        bars: [...new Set([...rare.slice(0, MOST_BARS), classes.at(-1)!])],
      },
      ...(remedy && { remedy }),
    },
  ];
}
