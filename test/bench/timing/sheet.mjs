// What both halves of the timing sweep share: the sizes, the cap on an entry, and the lines that are printed.
// BENCH_ROWS, such as `2000,20000`, and BENCH_CAP change the first two.

export const SIZES = (process.env.BENCH_ROWS ?? '2000,20000,200000').split(',').map(Number);
export const TASKS = { classes: 'classification', numbers: 'regression' };

/** Seconds after which an entry is given up. */
export const CAP = Number(process.env.BENCH_CAP ?? 10);

const cell = (seconds, before) => {
  if (typeof seconds !== 'number') return seconds ?? '-';
  if (seconds === Infinity) return `over ${CAP}`;
  return seconds.toFixed(2) + (typeof before === 'number' ? ` (${(seconds / before).toFixed(1)}x)` : '');
};

const print = (name, cells) =>
  console.log(`  ${name.padEnd(40)}${cells.map((text) => text.padEnd(16)).join('')}`.trimEnd());

export const printHeadings = (headings) => print('seconds', headings);

export const printSizes = () => printHeadings(SIZES.map((rows) => `${rows.toLocaleString('en')} rows`));

/** Each time is in seconds, Infinity beyond the cap, a word for why there is none, or absent. */
export function printTimes(name, times, { growth = true } = {}) {
  print(
    name,
    Array.from(times, (seconds, at) => cell(seconds, growth ? times[at - 1] : undefined)),
  );
}
