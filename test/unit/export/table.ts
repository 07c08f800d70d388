import { times } from '../numbers';

// A small table with every type of column, gaps in each, and names and levels that would break a careless writer.

export const ODD_NAME = 'it\'s "a" `b` \\ ${x} <&> --';
const ODD_LEVELS = [
  "'); drop table t; --",
  '</script>&amp;',
  '__proto__',
  '${java:version} 100%',
  'a\\',
  'two\n"lines"',
];
const COLOURS = ['red', 'orange', 'blue', 'green', 'Écru', 'sea green'];
const SIZES = ['small', 'medium', 'large'];

export const COLUMNS = [
  { name: 'x', type: 'number' },
  { name: 'count', type: 'integer' },
  { name: 'income', type: 'number' },
  { name: 'colour', type: 'text' },
  { name: 'size', type: 'text' },
  { name: 'zone', type: 'text' },
  { name: 'when', type: 'date' },
  { name: ODD_NAME, type: 'text' },
];
export const TARGETS = ['amount', 'two', 'three'];

let state = 7;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
const below = (count) => Math.floor(random() * count);

function drawn(gaps) {
  const [x, count, colour, zone, odd] = [below(16) / 2, below(8), below(6), below(4), below(6)];
  const size = Math.min(2, Math.floor(x / 3 + random() * 0.7));
  const income = Math.round(100 * Math.exp(x / 2 + 3 * random() + 3)) / 100;
  const hours = below(60 * 365 * 24) - 5 * 365 * 24;
  const when = new Date(hours * 3_600_000).toISOString().slice(0, 19).replace('T', ' ');
  const signal = x + (count % 3) + 1.5 * (colour % 3) + zone + 1.5 * (odd % 2) + hours / 2e5 + 3 * random();
  const cells = [x, count, income, COLOURS[colour], SIZES[size], `${zone + 1}`, when, ODD_LEVELS[odd]];
  return {
    cells: cells.map((cell, place) => (random() < gaps[place] ? null : cell)),
    targets: [
      Math.round(100 * signal) / 100 + 2,
      signal > 11 ? 'yes' : 'no',
      signal > 12 ? "c'\\" : signal > 9 ? 'b' : 'a',
    ],
  };
}

/** Some columns have no gaps to learn from. */
export const LEARNING_ROWS = times(200, () => drawn([0.1, 0, 0.1, 0.1, 0, 0.05, 0.1, 0.05])).map(
  ({ cells, targets }) => [...cells, ...targets],
);

const changed = (place, cells) => cells.map((cell) => drawn([]).cells.with(place, cell));

export const SCORED_ROWS = [
  ...times(60, () => drawn(COLUMNS.map(() => 0.2)).cells),
  [...COLUMNS.map(() => null)].with(1, 3),
  ...changed(0, [2.5, -4.25, 0, 900, -900]),
  ...changed(2, [0, -5, 1e9]),
  ...changed(3, ['pink', 'violet', 'warm', 'r']),
  ...changed(4, ['huge']),
  ...changed(5, ['9', 'north']),
  ...changed(6, ['2000-02-29 23:59:59', '1900-03-01 00:00:00', '2023-12-31 00:00:00', '1969-12-31 23:00:00']),
  ...changed(7, ['constructor', "'"]),
];

export const RESPELLED_ROWS = [
  ...changed(3, ['RED', ' green ', 'Sea Green\t', 'ÉCRU', 'écru', 'WARM', '', '  ', 'NA', 'null', '?']),
  ...changed(4, ['Large', 'N/A']),
  ...changed(5, ['2.0', '003', '+4', '1.5']),
];
