/** An array of numbers, plain or typed. */
interface Numbers {
  length: number;
  reduce(step: (reached: number, value: number) => number, start: number): number;
}

/** Added up from first to last. */
export const sumOf = (values: Numbers): number => values.reduce((sum, value) => sum + value, 0);

export const averageOf = (values: Numbers): number => sumOf(values) / values.length;

/** Each amount's share of them all; zeros if they come to nothing. */
export function sharesOf(amounts: number[]): number[] {
  const total = sumOf(amounts) || 1;
  return amounts.map((amount) => amount / total);
}

/** The least and the greatest, of more values than `Math.min` could take as arguments. */
export const endsOf = (values: Numbers): [number, number] => [
  values.reduce((least, value) => Math.min(least, value), Infinity),
  values.reduce((most, value) => Math.max(most, value), -Infinity),
];

/** Where the bounds cross, `least` wins. */
export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

export const roundUp = (count: number, multiple: number): number => Math.ceil(count / multiple) * multiple;
