import { expect, test } from 'vitest';
import { DEFAULT_DESIGN } from '$shared/analysis';
import { History } from '../../../src-main/app/undo/history';

const forest = { id: 'f', name: 'Forest', kind: 'forest', settings: {} };
const tree = { id: 't', name: 'Tree', kind: 'tree', settings: {} };
const filter = (formula) => ({ kind: 'filter', formula });
const design = (change) => ({ design: { ...DEFAULT_DESIGN, target: 'y', ...change } });

/** `outside` is a change that is no step of the user's. */
function project(first = {}) {
  const history = new History();
  const own = {
    choices: { options: {}, ...design(), models: [forest, tree], report: { title: '' }, ...first },
    outside: (change) => void (own.choices = { ...own.choices, ...change }),
    step(change) {
      const before = own.choices;
      own.outside(change);
      history.record(before, own.choices);
    },
    move(direction) {
      const moved = history.move(direction, own.choices);
      if (moved) own.choices = moved.choices;
      return moved?.name ?? null;
    },
    next: () => history.next(own.choices),
  };
  return own;
}

test('every kind of step has a name, and all are undone and redone in order', () => {
  const steps = [
    ['change the separator', { options: { separator: ';' } }],
    ['change the import options', { options: { header: false } }],
    ['change the type of __proto__', { options: { header: false, columns: [{ name: '__proto__', type: 'text' }] } }],
    ['change the header row', { options: {} }],
    ['add the step “Keep rows”', { options: { steps: [filter('x > 1')] } }],
    ['change the step “Keep rows”', { options: { steps: [filter('x > 2')] } }],
    ['remove the step “Keep rows”', { options: { steps: undefined } }],
    ['change the role of x', design({ roles: [{ name: 'x', role: 'ignored' }] })],
    ['pick the target x', design({ target: 'x' })],
    ['change the test rows', design({ target: 'x', test: { kind: 'none' } })],
    ['change the costs', design({ target: 'x', test: { kind: 'none' }, costs: 'a>b=5' })],
    ['change the positive class', { positive: { target: 'x', name: 'a' } }],
    ['change the threshold of Forest', { models: [{ ...forest, threshold: 0.3 }, tree] }],
    ['delete Forest', { models: [tree] }],
    ['add Forest', { models: [tree, forest] }],
    ['change “Trees” of Forest', { models: [tree, { ...forest, settings: { trees: 9 } }] }],
    ['rename Forest', { models: [tree, { ...forest, name: 'Wood', settings: { trees: 9 } }] }],
  ];
  const own = project();
  const states = [own.choices, ...steps.map(([, change]) => (own.step(change), own.choices))];
  for (let place = steps.length - 1; place >= 0; place--)
    expect([own.move('undo'), own.choices]).toEqual([steps[place][0], states[place]]);
  expect(own.move('undo')).toBeNull();
  steps.forEach(([name], place) => expect([own.move('redo'), own.choices]).toEqual([name, states[place + 1]]));
  expect(own.move('redo')).toBeNull();
});

test('a new step ends what could be redone, and a call that changes nothing does not', () => {
  const own = project();
  own.step(design({ seed: 2 }));
  own.move('undo');
  own.step({ options: { steps: undefined } });
  expect(own.next()).toEqual({ undo: null, redo: 'change the seed' });
  own.step(design({ folds: 3 }));
  expect(own.next()).toEqual({ undo: 'change the folds', redo: null });
});

test('a step that the table refused is passed over', () => {
  const own = project();
  own.step(design({ seed: 2 }));
  own.step({ options: { columns: [{ name: 'x', type: 'date' }] } });
  own.outside({ options: {} });
  expect(own.move('undo')).toBe('change the seed');
});

test('the target comes back with the step that lost it, and so do costs and thresholds', () => {
  const own = project({ ...design({ costs: 'a>b=5' }), models: [{ ...forest, threshold: 0.3 }] });
  const before = own.choices;
  own.step({ options: { header: false } });
  own.outside({ ...design({ target: '' }), models: [forest] });
  own.move('undo');
  expect(own.choices).toEqual(before);
});

test('what a search has found since, and the report’s notes, outlast an undo', () => {
  const own = project();
  own.step({ models: [tree] });
  const improved = { ...tree, settings: { maxDepth: 3 } };
  own.outside({ models: [improved, { ...forest, id: 'found' }], report: { title: 'Loans' } });
  own.move('undo');
  expect(own.choices.models).toEqual([forest, improved, { ...forest, id: 'found', name: 'Forest 2' }]);
  expect(own.choices.report.title).toBe('Loans');
  own.move('redo');
  expect(own.choices.models.map(({ id }) => id)).toEqual(['t', 'found']);
});
