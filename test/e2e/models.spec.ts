import { DEFAULT_KINDS, LEARNERS } from '../../shared/learners';
import { expect, test } from './fixture';

const entries = (page) => page.getByRole('region', { name: 'Models' }).getByRole('listitem');
const entry = (page, name) => entries(page).filter({ has: page.getByText(name, { exact: true }) });
const field = (page, label) => page.getByLabel(label, { exact: true });

async function enter(page, label, text) {
  await field(page, label).fill(text);
  await field(page, label).press('Enter');
}

test.beforeEach(async ({ app }) => {
  await app.page.getByRole('button', { name: 'Forensic glass' }).click();
  await expect(app.page.getByText('Predicting 6 classes')).toBeVisible();
  await app.show('Models');
});

test('each learner can be added, with a field and help for each setting', async ({ app: { page, button } }) => {
  for (const [kind, { label, settings }] of Object.entries(LEARNERS).filter(([kind]) => kind !== 'baseline')) {
    await button('Add a model').click();
    await page.getByRole('menuitem', { name: new RegExp(`^${label}`) }).click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(
      DEFAULT_KINDS.includes(kind) ? `${label} 2` : label,
    );
    for (const setting of Object.values(settings).filter(({ task, when }) => task !== 'regression' && !when)) {
      if (setting.kind === 'members') {
        await expect(page.getByRole('checkbox', { name: 'Random forest', exact: true })).not.toBeChecked();
        continue;
      }
      await expect(field(page, setting.label)).toHaveValue(
        ['perColumn', 'powers'].includes(setting.kind) ? '' : String(setting.initial),
      );
      // Glass has six classes, so constraints say why they do not apply.
      const help = setting.kind === 'perColumn' ? 'These need a target of numbers or of two classes.' : setting.help;
      await expect(field(page, setting.label)).toHaveAccessibleDescription(help);
    }
  }
});

test('a setting is checked, kept and reset', async ({ app: { page, button } }) => {
  await entry(page, 'Random forest').click();
  await enter(page, 'Trees', '2.5');
  await expect(page.getByRole('alert')).toContainText('Trees must be a whole number from 1');
  await enter(page, 'Trees', '40');
  await expect(page.getByRole('alert')).toBeHidden();

  // Leaving a field applies it too, and to the model that it was typed for.
  await field(page, 'Columns per split').fill('3');
  await entry(page, 'Tree').click();
  await expect(button('Reset all')).toBeHidden();
  await entry(page, 'Random forest').click();
  await expect(field(page, 'Columns per split')).toHaveValue('3');

  await button('Reset Columns per split').click();
  await expect(field(page, 'Columns per split')).toHaveValue('auto');
  await expect(field(page, 'Trees')).toHaveValue('40');
  await button('Reset all').click();
  await expect(field(page, 'Trees')).toHaveValue(String(LEARNERS.forest.settings.trees.initial));
});

test('a model is run alone, goes out of date, and is copied, renamed and deleted', async ({ app }) => {
  const { page, button } = app;
  await button('Run this model').click();
  await expect(entry(page, 'Tree')).toContainText(/Error \(CV\)\s*\d+\.\d%/);
  await expect(entry(page, 'Boosting')).toContainText('Not run');
  await expect(page.getByRole('heading', { name: 'Confusion matrix' })).toBeVisible();
  await enter(page, 'Greatest depth', '1');
  await expect(entry(page, 'Tree')).toContainText('Out of date');

  await button('Copy model').click();
  await expect(field(page, 'Name')).toHaveValue('Tree copy');
  await expect(field(page, 'Greatest depth')).toHaveValue('1');
  await enter(page, 'Name', 'Boosting');
  await expect(page.getByRole('alert')).toContainText('already named');
  await expect(field(page, 'Name')).toHaveValue('Tree copy');
  await enter(page, 'Name', '<b>Stump</b>');
  await button('Run this model').click();
  await button('Show the tree').click();
  await expect(page.getByRole('treeitem')).toHaveCount(3);

  await app.show('Models');
  await button('Delete model').click();
  await button('Undo').click();
  await expect(entry(page, '<b>Stump</b>')).toBeVisible();
  await entry(page, '<b>Stump</b>').getByRole('button').click();
  await button('Delete model').click();
  await expect(entries(page)).toHaveText([/^Baseline/, /^Tree/, /^Random forest/, /^Boosting/]);
});

test('the keyboard runs the models with the value that is being typed', async ({ app }) => {
  const { page } = app;
  await entry(page, 'Tree').getByRole('button').press('ArrowDown');
  await field(page, 'Trees').fill('25');
  await page.keyboard.press('ControlOrMeta+Enter');
  await app.finished();
  await page.keyboard.press('ControlOrMeta+3');
  await expect(field(page, 'Trees')).toHaveValue('25');
  await expect(entry(page, 'Random forest')).toContainText('Error (CV)');
  await expect(app.button('Run all')).toBeDisabled();
});

test('priors and costs are set by class, and the tree is pruned by cost', async ({ app: { page, button } }) => {
  await entry(page, 'Tree').click();
  await expect(field(page, 'Loss')).toBeHidden();
  await field(page, 'Class priors').selectOption('By class');
  const priors = page.getByRole('group', { name: 'Class priors by class' });
  await priors.getByRole('textbox').first().fill('5');
  await page.keyboard.press('Tab');
  await expect(priors).toContainText('50.0%');

  await field(page, 'Costs of mistakes').selectOption('By class');
  const cost = page.getByRole('group', { name: 'Costs of mistakes by class' }).getByRole('textbox').first();
  await cost.fill('-1');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('Type a number from 0');
  await expect(cost).toHaveValue('1');
  await cost.fill('4');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toBeHidden();
  await button('Run this model').click();
  await expect(page.getByRole('img', { name: /was kept\. Its cost is/ })).toBeVisible();
});
