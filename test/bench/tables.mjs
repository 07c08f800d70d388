// The benchmarks' tables, made once and kept in the system's temporary folder.
import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';

export const CACHE = join(tmpdir(), 'coppice-bench');
const FASHION = '/usr/share/datasets/fashion-mnist';
const REFERENCE = fileURLToPath(new URL('../../../shared/data', import.meta.url));

/** A table that this machine lacks. */
export class Unavailable extends Error {}

function cached(name, header, rows, lineOf) {
  const path = join(CACHE, name);
  if (existsSync(path)) return path;
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(`${path}.part`, `${header.join()}\n`);
  for (let start = 0; start < rows; start += 1000) {
    const lines = Array.from({ length: Math.min(1000, rows - start) }, (_, i) => `${lineOf(start + i).join()}\n`);
    appendFileSync(`${path}.part`, lines.join(''));
  }
  renameSync(`${path}.part`, path);
  return path;
}

function generator(seed) {
  const uniform = () => {
    let word = (seed = (seed + 0x9e3779b9) | 0);
    word = Math.imul(word ^ (word >>> 16), 0x21f0aaad);
    word = Math.imul(word ^ (word >>> 15), 0x735a2d97);
    return (((word ^ (word >>> 15)) >>> 0) + 0.5) / 2 ** 32;
  };
  return { uniform, normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()) };
}

/** Main effects, interactions and curves on the first 14 columns; the others are noise. */
function signal(x) {
  const smooth = x[0] - 0.7 * x[1] + Math.sin(2 * x[2]) + 0.6 * (x[3] ** 2 - 1) + 0.5 * Math.abs(x[4]) - 0.4;
  return (
    smooth + 0.8 * x[5] * x[6] + (x[7] > 0.5 ? x[8] : 0) + 0.3 * (x[9] + x[10] - x[11]) + 0.4 * x[12] * Math.sign(x[13])
  );
}

/** Normal columns, the first `categories` of them cut into 40 shuffled levels, and a noisy target. `classes` is 0 for a number. */
export function synthetic({ rows, columns = 28, classes = 2, missing = 0, categories = 0, testRows = 200_000 }) {
  const name = [rows, columns, classes, missing, categories, testRows].join('-');
  const header = [...Array.from({ length: columns }, (_, i) => `x${i}`), 'y'];
  const part = (suffix, count, seed) => {
    const { uniform, normal } = generator(seed);
    return cached(`${name}.${suffix}.csv`, header, count, () => {
      const x = Array.from({ length: columns }, normal);
      const y = signal(x) + normal();
      const level = (value, count) => Math.floor(count / (1 + Math.exp(-value)));
      const cells = x.map((value, i) =>
        uniform() < missing ? '' : i < categories ? `L${(level(1.7 * value, 40) * 17) % 40}` : value.toFixed(4),
      );
      return [...cells, classes ? `c${level(0.8 * y, classes)}` : y.toFixed(4)];
    });
  };
  return {
    train: part('train', rows, 1),
    test: part('test', testRows, 123_456_789),
    target: 'y',
    task: classes ? 'classification' : 'regression',
  };
}

/** 200 rows of 2,000 columns that say nothing about two equally common classes. */
export function noise(seed) {
  const { normal } = generator(1000 * seed);
  const header = [...Array.from({ length: 2000 }, (_, i) => `x${i}`), 'y'];
  const train = cached(`noise-${seed}.csv`, header, 200, (row) =>
    header.map((name) => (name === 'y' ? 'ab'[row % 2] : normal().toFixed(3))),
  );
  return { train, target: 'y', task: 'classification' };
}

/** Up to four normal columns, and a noisy target that curves along each. */
export function curved({ rows, columns, testRows }) {
  const header = [...Array.from({ length: columns }, (_, i) => `x${i}`), 'y'];
  const [train, test] = [rows, testRows].map((count, part) => {
    const { normal } = generator(part ? 123_456_789 : 1);
    return cached(`curved-${count}-${columns}.${part}.csv`, header, count, () => {
      const x = Array.from({ length: columns }, normal);
      const [a, b = 0, c = 0, d = 0] = x;
      return [...x, Math.sin(2 * a) + 0.5 * a * b + Math.abs(c) + Math.tanh(2 * d) + 0.3 * normal()].map((cell) =>
        cell.toFixed(4),
      );
    });
  });
  return { train, test, target: 'y', task: 'regression' };
}

export function fashion() {
  if (!existsSync(FASHION)) throw new Unavailable("Debian's dataset-fashion-mnist is not installed");
  const header = [...Array.from({ length: 784 }, (_, i) => `p${i}`), 'y'];
  const [train, test] = ['train', 't10k'].map((part) => {
    const images = gunzipSync(readFileSync(`${FASHION}/${part}-images-idx3-ubyte.gz`)).subarray(16);
    const labels = gunzipSync(readFileSync(`${FASHION}/${part}-labels-idx1-ubyte.gz`)).subarray(8);
    return cached(`fashion.${part}.csv`, header, labels.length, (row) => [
      ...images.subarray(784 * row, 784 * (row + 1)),
      `c${labels[row]}`,
    ]);
  });
  return { train, test, target: 'y', task: 'classification' };
}

/** A real table from the reference folder beside the checkout. */
export function real(name, target, task) {
  const [train, test] = ['train', 'test'].map((part) =>
    ['csv', 'csv.gz'].map((end) => join(REFERENCE, `${name}.${part}.${end}`)).find(existsSync),
  );
  if (!train) throw new Unavailable(`../shared/data has no table ${name}`);
  return { train, test, target, task };
}

/** Customers' accounts: an identifier, skewed numbers, categories of 5, 50 and 500 levels, dates and gaps. */
export function accounts(rows, task, seed = 1) {
  const { uniform, normal } = generator(7919 * seed);
  const header = 'account,opened,renewed,plan,region,product,income,balance,orders,calls,age,discount,score,y';
  const day = (days) => new Date(Date.UTC(2015, 0, 1 + days)).toISOString().slice(0, 10);
  // A few levels hold most of the rows.
  const level = (count) => Math.floor(count * uniform() ** 2.5);
  const gap = (share, cell) => (uniform() < share ? '' : cell);
  const train = cached(`accounts-${rows}-${task}-${seed}.csv`, header.split(','), rows, (row) => {
    const [plan, region, product] = [5, 50, 500].map(level);
    const [opened, tenure] = [3000 * uniform(), 900 * uniform() ** 2].map(Math.floor);
    const [wealth, debt, use, score] = Array.from({ length: 4 }, normal);
    const [orders, calls] = [Math.exp(1.5 + use), -2 * Math.log(uniform())].map(Math.floor);
    const age = Math.round(18 + 30 * (uniform() + uniform()));
    const discount = uniform() < 0.7 ? 0 : 5 * Math.ceil(6 * uniform());
    const kinds = 0.3 * plan + 0.5 * Math.sin(5 * region) + 0.4 * Math.sin(11 * product);
    const habits = 0.6 * wealth - 0.4 * use + (calls > 3 ? 0.8 * debt + 0.7 : 0) + ((age - 45) / 25) ** 2;
    const y = kinds + habits + opened / 3000 - discount / 40 + 0.8 * normal();
    return [
      `A${1_000_000 * seed + row}`,
      day(opened),
      gap(0.2, day(opened + tenure)),
      `plan ${plan}`,
      gap(0.02, `region ${region}`),
      `product ${product}`,
      gap(0.1, Math.round(Math.exp(10.5 + 0.7 * wealth))),
      Math.exp(6 + 1.5 * debt).toFixed(2),
      orders,
      calls,
      gap(0.03, age),
      discount,
      (600 + 80 * (0.6 * score + 0.8 * wealth)).toFixed(0),
      task === 'regression' ? (200 * Math.exp(0.4 * y)).toFixed(2) : y > 2.2 ? 'left' : 'stayed',
    ];
  });
  return { train, target: 'y', task };
}
