import type { ColumnInfo } from '$shared/table';
import type { TaskContext } from '../../../run';
import type { Dataset } from '../../../table/dataset';
import { everyRow, type TreeSettings } from '../method';
import { sideOf, type Split, type TreeNode } from '../nodes';
import { sortColumn, type SortedColumn } from '../sorted-column';
import { Workspace, type Region } from '../workspace';

/** What the studio's work is done on. `columns` is by feature. */
export interface Ground {
  data: Dataset;
  columns: ColumnInfo[];
  settings: TreeSettings;
  context: TaskContext;
}

/** An entry for each of the dataset's rows, as a `Region` lists its members. */
export const everyMember = ({ rows }: Dataset): Int32Array => everyRow(rows);

export function divide(split: Split, { features, rows }: Dataset, members: Int32Array): Int32Array[] {
  const sides = members.map((entry) => sideOf(split, features, rows[entry >> 1]));
  return [0, 1].map((side) => members.filter((_, place) => sides[place] === side));
}

/** The rows that reach a node. */
export function membersOf(nodes: TreeNode[], index: number, data: Dataset): Int32Array {
  if (index === 0) return everyMember(data);
  const { parent } = nodes[index];
  const split = nodes[parent].split!;
  return divide(split, data, membersOf(nodes, parent, data))[split.children.indexOf(index)];
}

const UNSORTED: SortedColumn = {
  entries: new Int32Array(0),
  aboveStart: 0,
  missingStart: 0,
  commonest: NaN,
  hasGaps: false,
};

/**
 * Sets up a search of one node, on every column or only one. Just the node's rows are sorted, but they keep their places
 * in the whole dataset, since the weights that priors give depend on all of it.
 */
export function siteOf(
  { data, context }: Ground,
  members: Int32Array,
  only?: number,
): { workspace: Workspace; region: Region } {
  const rows = members.map((entry) => data.rows[entry >> 1]);
  const cells = new Float64Array(rows.length);
  const breathe = (): void => context.advance(0);
  const columns = data.features.map((feature, column) => {
    if (column !== (only ?? column)) return UNSORTED;
    const sorted = sortColumn(feature, rows, cells, breathe);
    const { entries } = sorted;
    for (let i = 0; i < entries.length; i++) entries[i] = members[entries[i] >> 1] | (entries[i] & 1);
    return sorted;
  });
  const workspace = new Workspace(data, columns, breathe);
  return { workspace, region: { members: members.slice(), spans: workspace.whole.spans } };
}
