// AssemblyScript. The inner loop of a matrix product; `product.ts` describes the arguments.

function total(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** Four rows of one side meet two of the other, which is as many sums as the registers hold. */
export function dotProducts(
  left: usize,
  lefts: i32,
  right: usize,
  rights: i32,
  depth: i32,
  out: usize,
  triangle: bool,
): void {
  const line = (<usize>depth) << 3;
  const outLine = (<usize>rights) << 3;
  for (let i = 0; i < lefts; i += 4) {
    const a = left + i * line;
    const b = a + line;
    const c = b + line;
    const d = c + line;
    const end = triangle ? min(rights, i + 4) : rights;
    for (let j = 0; j < end; j += 2) {
      const x = right + j * line;
      const y = x + line;
      let ax = f64x2.splat(0);
      let ay = ax;
      let bx = ax;
      let by = ax;
      let cx = ax;
      let cy = ax;
      let dx = ax;
      let dy = ax;
      for (let k: usize = 0; k < line; k += 16) {
        const xs = v128.load(x + k);
        const ys = v128.load(y + k);
        let cells = v128.load(a + k);
        ax = f64x2.add(ax, f64x2.mul(cells, xs));
        ay = f64x2.add(ay, f64x2.mul(cells, ys));
        cells = v128.load(b + k);
        bx = f64x2.add(bx, f64x2.mul(cells, xs));
        by = f64x2.add(by, f64x2.mul(cells, ys));
        cells = v128.load(c + k);
        cx = f64x2.add(cx, f64x2.mul(cells, xs));
        cy = f64x2.add(cy, f64x2.mul(cells, ys));
        cells = v128.load(d + k);
        dx = f64x2.add(dx, f64x2.mul(cells, xs));
        dy = f64x2.add(dy, f64x2.mul(cells, ys));
      }
      const to = out + i * outLine + (j << 3);
      v128.store(to, f64x2(total(ax), total(ay)));
      v128.store(to + outLine, f64x2(total(bx), total(by)));
      v128.store(to + 2 * outLine, f64x2(total(cx), total(cy)));
      v128.store(to + 3 * outLine, f64x2(total(dx), total(dy)));
    }
  }
}
