// AssemblyScript. The loops that send rows down a tree; `scoring.ts` describes the arguments.
//
// A row is written to both ends of the new list and only one end moves on, so there is no branch to mispredict.

export function partAbove(from: usize, to: usize, count: i32, column: usize, cut: f64): i32 {
  let left = to;
  let right = to + ((count - 1) << 2);
  for (const end = from + (count << 2); from < end; from += 4) {
    const row = load<u32>(from);
    const step = (<usize>(load<f64>(column + row) > cut)) << 2;
    store<u32>(left, row);
    store<u32>(right, row);
    right -= step;
    left += 4 - step;
  }
  return <i32>((left - to) >> 2);
}

export function partAboveOrMissing(from: usize, to: usize, count: i32, column: usize, cut: f64): i32 {
  let left = to;
  let right = to + ((count - 1) << 2);
  for (const end = from + (count << 2); from < end; from += 4) {
    const row = load<u32>(from);
    const step = (<usize>(cut >= load<f64>(column + row))) << 2;
    store<u32>(left, row);
    store<u32>(right, row);
    left += step;
    right -= 4 - step;
  }
  return <i32>((left - to) >> 2);
}

export function partLevels(from: usize, to: usize, count: i32, column: usize, ways: usize, rightWays: i32): i32 {
  let left = to;
  let right = to + ((count - 1) << 2);
  for (const end = from + (count << 2); from < end; from += 4) {
    const row = load<u32>(from);
    const level = load<i32>(column + row);
    const way = (load<i32>(ways + ((level >> 4) << 2)) >> (level << 1)) & 3;
    const step = (<usize>((rightWays >> way) & 1)) << 2;
    store<u32>(left, row);
    store<u32>(right, row);
    right -= step;
    left += 4 - step;
  }
  return <i32>((left - to) >> 2);
}

export function addToRows(rows: usize, count: i32, scores: usize, amount: f64): void {
  for (const end = rows + (count << 2); rows < end; rows += 4) {
    const score = scores + load<u32>(rows);
    store<f64>(score, load<f64>(score) + amount);
  }
}
