import { DEFAULT_DESIGN } from '$shared/analysis';

const estimate = (value, standardError = value / 20) => ({
  value,
  standardError,
  interval: [value - 1.645 * standardError, value + 1.645 * standardError],
});

/** Figures of a model that gets this share of 100 rows a class wrong, always in favour of the next class. */
function figuresOf(error, classes) {
  const wrong = Math.round(100 * error);
  return {
    rows: 100 * classes,
    metrics: { error: estimate(error), logLoss: estimate(2 * error), auc: estimate(1 - error / 2, 0.01) },
    confusion: Array.from({ length: classes }, (_, actual) =>
      Array.from({ length: classes }, (_, predicted) =>
        predicted === actual ? 100 - wrong : predicted === (actual + 1) % classes ? wrong : 0,
      ),
    ),
  };
}

export const contender = (name, kind, error, { classes = 2, details = {}, settings = {} } = {}) => ({
  name,
  kind,
  tree: null,
  result: {
    settings,
    learning: figuresOf(kind === 'baseline' ? error : error / 2, classes),
    cv: figuresOf(error, classes),
    test: figuresOf(error + 0.01, classes),
    splits: [-0.01, 0, 0.01, 0, 0].map((offset) => ({
      rows: 40,
      share: 0.2,
      metrics: { error: estimate(error + offset) },
    })),
    bytes: 2000,
    fitSeconds: 1.5,
    details: { facts: [], ...details },
  },
});

export const studyOf = (changes = {}) => ({
  target: 'outcome',
  task: 'classification',
  classes: ['no', 'yes'],
  predictors: ['age'],
  learningRows: 200,
  testRows: 200,
  scheme: { kind: 'folds' },
  folds: 5,
  heldOutRatio: 0.25,
  splitRows: [],
  notices: [],
  ...changes,
});

export const numberColumn = (name, changes = {}) => ({
  name,
  type: 'numeric',
  missing: 0,
  distinct: 50,
  identifier: false,
  numbers: { min: 18, max: 90, mean: 44, deviation: 9, quartiles: [30, 42, 60], whole: true, histogram: [1, 2] },
  ...changes,
});

export const levelColumn = (name, levels, changes = {}) => ({
  name,
  type: 'categorical',
  missing: 0,
  distinct: levels.length,
  identifier: false,
  levels: levels.map((level) => ({ name: level, rows: 400 / levels.length })),
  ...changes,
});

export function reportData({ study = studyOf(), columns = [numberColumn('age')], design = {}, ...changes } = {}) {
  const classes = study.classes.length;
  const importance = study.predictors.map(() => 1 / study.predictors.length);
  return {
    version: '1.2.3',
    created: '2027-01-02',
    fileName: 'patients.csv',
    table: {
      rows: 400,
      columns: [...columns, levelColumn(study.target, study.classes)],
      origin: { format: 'text' },
      dialect: { encoding: 'utf-8', separator: ',', decimal: '.', skipLines: 0, header: true },
      notices: [{ message: '3 cells were read as missing.', column: 'age' }],
      fingerprint: 'print',
    },
    design: { ...DEFAULT_DESIGN, target: study.target, ...design },
    study,
    findings: [],
    curves: [],
    models: [
      contender('Baseline', 'baseline', 0.5, { classes }),
      contender('Forest', 'forest', 0.1, { classes, details: { importance }, settings: { trees: 77 } }),
    ],
    ...changes,
  };
}
