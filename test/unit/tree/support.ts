import { tree as spec } from '$shared/learners/tree';
import { resolveSettings } from '$shared/settings';
import { tree } from '../../../src-main/engine/learners/tree';
import { Random } from '../../../src-main/engine/random';
import { datasetOf, inlineRun } from '../support';

export async function fitTree(data, given = {}, { purpose = 'final', run = inlineRun() } = {}) {
  const fit = await tree.fit({ data, settings: resolveSettings(spec, given), seed: 1, purpose }, run);
  const columns = data.features.map(({ levels }, column) => ({
    name: `x${column}`,
    type: levels ? 'categorical' : 'numeric',
    levels: Array.from({ length: levels }, (_, code) => `level ${code}`),
  }));
  return { ...fit, view: fit.viewTree?.(columns) };
}

/** Continuous, tied, mostly-zero, categorical and constant columns, some with gaps, and a target that depends on them. */
export function randomTable(seed, classes, rows = 120) {
  const random = new Random(seed, 'table');
  const column = (levels, cell) => {
    const gaps = random.below(2) * 0.2;
    return { levels, cells: Array.from({ length: rows }, () => (random.next() < gaps ? NaN : cell())) };
  };
  const columns = [
    column(0, () => random.next() - 0.5),
    column(0, () => random.below(6)),
    column(0, () => (random.next() < 0.7 ? 0 : random.below(9) - 4)),
    column(7, () => random.below(1 + random.below(7))),
    column(0, () => 3),
  ];
  const target = Array.from({ length: rows }, (_, row) => {
    const [a, b, c, d] = columns.map(({ cells }) => cells[row] || 0);
    const signal = 2 * a + (b % 3) + Math.abs(c) / 2 + (d % 2) + 2 * random.next() + 1;
    return classes ? Math.floor(signal / 1.3) % classes : signal;
  });
  return { columns, target, data: datasetOf(columns, target, classes) };
}

/** Undefined where the question has no answer. */
export function answerOf(question, columns, row) {
  const cell = columns[question.column].cells[row];
  if (Number.isNaN(cell)) return undefined;
  if (question.levels) return [0, 1].find((side) => question.levels[side].includes(cell));
  return cell < question.threshold ? question.lowSide : 1 - question.lowSide;
}

/** The nodes that a row passes, root first. */
export function routeOf(nodes, columns, row) {
  const route = [0];
  for (let split = nodes[0].split; split; split = nodes[route.at(-1)].split) {
    const answers = [split, ...split.surrogates].map(({ question }) => answerOf(question, columns, row));
    route.push(split.children[answers.find((side) => side !== undefined) ?? split.majority]);
  }
  return route;
}

export function rowsByNode(nodes, columns) {
  const members = nodes.map(() => []);
  for (const row of columns[0].cells.keys()) for (const index of routeOf(nodes, columns, row)) members[index].push(row);
  return members;
}

/** Every way in which a column can part the rows that have a value in it. */
export function partitions({ levels, cells }, rows) {
  const known = rows.filter((row) => !Number.isNaN(cells[row]));
  const values = [...new Set(known.map((row) => cells[row]))];
  const tests = levels
    ? Array.from({ length: 2 ** values.length }, (_, mask) => (cell) => Boolean((mask >> values.indexOf(cell)) & 1))
    : values.map((value) => (cell) => cell < value);
  return tests.map((left) => [true, false].map((side) => known.filter((row) => left(cells[row]) === side)));
}
