// The default comparison on real tables, beside the test errors of the peers' defaults on the same split.
import { coppice } from './programs.mjs';
import { noise, real } from './tables.mjs';

const MODELS = ['tree', 'forest', 'boosting'];

/** The error, or the RMSE, of rpart 4.1.19 (the better of its two pruning rules), ranger 0.14.1 and LightGBM 4.7.0. */
const TABLES = {
  glass: ['type', 'classification', 0.3953, 0.2326, 0.2326],
  credit: ['Status', 'classification', 0.2155, 0.193, 0.1874],
  ames: ['Sale_Price', 'regression', 33090.9, 23769.2, 21167.7],
  diamonds: ['price', 'regression', 650.4, 611.6, 549.4],
  spam: ['type', 'classification', 0.0902, 0.0435, 0.0435],
  letter: ['lettr', 'classification', 0.18, 0.0333, 0.0338],
  adult: ['income', 'classification', 0.1362, 0.1349, 0.1263],
  california: ['median_house_value', 'regression', 57314.4, 48216.5, 46333.2],
  mnist: ['digit', 'classification', 0.1916, 0.0512, 0.0368],
};

async function measure() {
  const ratios = [];
  for (const [name, [target, task, ...references]] of Object.entries(TABLES)) {
    const started = performance.now();
    const { models } = await coppice('compare', real(name, target, task));
    const errors = MODELS.map((kind) => models.find(({ model }) => model === kind).test).map(
      ({ error, rmse }) => error ?? rmse,
    );
    const cells = errors.map((error, i) =>
      `${MODELS[i]} ${error.toPrecision(4)} (${(error / references[i]).toFixed(3)})`.padEnd(29),
    );
    console.log(`  ${name.padEnd(12)}${cells.join('')}${((performance.now() - started) / 1000).toFixed(1)} s`);
    ratios.push(errors.map((error, i) => error / references[i]));
  }
  const means = MODELS.map(
    (kind, i) => `${kind} ${(ratios.reduce((sum, row) => sum + row[i], 0) / ratios.length).toFixed(3)}`,
  );
  console.log(`  mean ratio to the peer: ${means.join(', ')}`);
}

const BUDGET = 60;

async function searched() {
  const ratios = [];
  for (const [name, [target, task, , ...references]] of Object.entries(TABLES)) {
    const started = performance.now();
    const { best, models, search } = await coppice('compare', real(name, target, task), '--tune', String(BUDGET));
    const { error, rmse } = models.find(({ model }) => model === best).test;
    ratios.push((error ?? rmse) / Math.min(...references));
    const seconds = (performance.now() - started) / 1000;
    console.log(
      `  ${name.padEnd(12)}${(error ?? rmse).toPrecision(4)} (${ratios.at(-1).toFixed(3)}) in ${seconds.toFixed(0)} s`,
    );
    console.log(`    ${search.explanation.join(' ')}`);
    console.log(
      `    ${models.map(({ model, cv, test }) => `${model} ${[cv, test].map((own) => (own.error ?? own.rmse).toPrecision(4)).join('/')}`).join(', ')}`,
    );
  }
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  console.log(`  geometric mean of the ratios to the better of ranger and LightGBM: ${mean.toFixed(3)}`);
}

async function searchedNoise() {
  const errors = new Map();
  for (let seed = 1; seed <= 8; seed++) {
    const { models } = await coppice('compare', noise(seed), '--tune', '30', '--seed', String(seed));
    for (const { model, tuned, cv } of models) {
      const name = tuned ? `${model}, tuned` : model;
      errors.set(name, [...(errors.get(name) ?? []), cv.error]);
    }
  }
  for (const [name, own] of errors) {
    const mean = own.reduce((a, b) => a + b) / own.length;
    const spread = Math.sqrt(own.reduce((sum, error) => sum + (error - mean) ** 2, 0) / (own.length - 1) / own.length);
    console.log(`  ${name.padEnd(20)}${mean.toFixed(3)} ± ${spread.toFixed(3)} over ${own.length} tables`);
  }
}

async function allDigits() {
  const { test, timings } = await coppice('train', real('mnist_full', 'digit', 'classification'), '--model', 'forest');
  console.log(`  error ${(100 * test.error).toFixed(2)}%, fitted in ${timings.fit.toFixed(0)} s`);
}

async function stoppingRules() {
  for (const [name, [target, task]] of Object.entries(TABLES)) {
    const cells = [];
    for (const rule of ['validation', 'oob']) {
      const { test, timings } = await coppice(
        'train',
        real(name, target, task),
        '--model',
        'boosting',
        '--set',
        `stopping=${rule}`,
      );
      cells.push(`${rule} ${(test.logLoss ?? test.rmse).toPrecision(4)} in ${timings.fit.toFixed(1)} s`.padEnd(34));
    }
    console.log(`  ${name.padEnd(12)}${cells.join('')}`);
  }
}

export const accuracy = [
  ['accuracy: default comparison', measure],
  ['accuracy: search', searched],
  ['accuracy: noise, where chance is 0.5', searchedNoise],
  ['accuracy: default forest on all of MNIST', allDigits],
  ['accuracy: log loss or RMSE under each stopping rule', stoppingRules],
];
