// Every kind of job, as the window starts it. Each resolves to an answer that is the same whenever it is undisturbed,
// or rejects with what the user is told.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isQuiet, isTrained } from './app.mjs';
import { dismiss, figuresOf } from './workplace.mjs';

const hashOf = (path) => createHash('sha256').update(readFileSync(path)).digest('hex');

/** For a job that tells how it ended only through the state. */
async function ended(app, isDone, why = () => null) {
  let cancelled = false;
  await app.until((state) => {
    cancelled ||= state.jobs.some(({ status }) => status === 'cancelling');
    return isQuiet(state) && (state.health.status !== 'checking' || why(state));
  });
  const [failure] = await dismiss(app);
  if (failure || cancelled || !isDone(app.state)) throw new Error(failure ?? why(app.state) ?? 'Cancelled.');
}

export const JOBS = {
  async import(app) {
    // Other options have the file read afresh.
    await app.main.setImportOptions(app.state.data.options.separator ? {} : { separator: ',' });
    await app.until(isQuiet);
    const { error, summary } = app.state.data;
    await ended(
      app,
      () => summary && !error,
      () => error,
    );
    return summary.columns;
  },
  async health(app) {
    await app.main.setDesign({ seed: 2 });
    await app.main.setDesign({ seed: 1 });
    await ended(
      app,
      ({ health }) => health.status === 'done',
      ({ health }) => health.error,
    );
    return app.state.health.findings;
  },
  async run(app) {
    await app.main.run(app.state.models.map(({ id }) => id));
    await ended(app, (state) => isTrained(state) && !state.models.some(({ error }) => error));
    return figuresOf(app.state);
  },
  async sweep(app) {
    await app.main.sweep([app.model('forest')], 'trees', '3, 6, 12');
    await ended(app, ({ sweeps }) => sweeps[0].steps.every(({ measured }) => measured));
    return app.state.sweeps[0].steps.length;
  },
  async explain({ main, model }) {
    // This takes as many rows as there is time for, so its answer varies.
    await main.dependence(model('forest'), ['a', 'c'], 0);
    return main.rowReasons(model('forest'), 0, { output: 0, scale: 'prediction', thorough: false });
  },
  lab: ({ main }) => {
    const source = { kind: 'table', column: null, positive: 0 };
    return main.labTrial({ source, family: 'knn', value: 5, rows: 200, repeats: 30, seed: 1 }, false);
  },
  async scoring({ main, model, table, out }, name = 'scored.csv') {
    const outputs = { probabilities: true, intervals: true, reasons: 0 };
    await main.score({ id: model('forest') }, { path: table, options: {} }, join(out, name), outputs);
    return hashOf(join(out, name));
  },
  async report({ main, out }, name = 'report.html') {
    await main.saveReport(join(out, name), 'html');
  },
  async export({ main, model, out }, name = 'model.sql') {
    await main.exportModel(
      model('forest'),
      { format: 'sql', dialect: 'sqlite', table: 'data' },
      { path: join(out, name) },
    );
    return hashOf(join(out, name));
  },
  async save({ main, out }, name = 'work.coppice') {
    await main.embedData(true);
    await main.saveProject(join(out, name));
  },
  // It adds models, so it comes last.
  async search(app) {
    await app.main.findBest(1);
    await ended(app, () => true);
  },
};

const ENDINGS = { csv: /,[\d.e-]+\r?\n$/, html: /<\/html>\n$/, coppice: /PK.{20}$/s };

export function assertWhole(path) {
  assert.match(readFileSync(path, 'latin1').slice(-100), ENDINGS[path.split('.').at(-1)] ?? /\n$/, path);
}
