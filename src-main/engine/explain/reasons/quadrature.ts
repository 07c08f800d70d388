const rules: Float64Array[] = [];

/** A root of the Legendre polynomial by Newton's method, and its weight, both moved to the interval from 0 to 1. */
function pointOf(place: number, count: number): [number, number] {
  let x = Math.cos((Math.PI * (place + 0.75)) / (count + 0.5));
  let slope = 0;
  for (let step = 0; step < 8; step++) {
    let [before, value] = [1, x];
    for (let k = 2; k <= count; k++) [before, value] = [value, ((2 * k - 1) * x * value - (k - 1) * before) / k];
    slope = (count * (x * value - before)) / (x * x - 1);
    x -= value / slope;
  }
  return [(1 + x) / 2, 1 / ((1 - x * x) * slope * slope)];
}

/** The Gauss-Legendre rule with that many pairs of points, as `tabulate` reads it. It is exact below degree 4 × pairs. */
export function ruleOf(pairs: number): Float64Array {
  return (rules[pairs] ??= Float64Array.from({ length: 6 * pairs }, (_, at) => {
    const [point, weight] = pointOf(2 * Math.floor(at / 6) + (at % 2), 2 * pairs);
    return [point, weight, 1 / (point - 1)][(at % 6) >> 1];
  }));
}
