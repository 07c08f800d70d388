import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { renderReport } from '../../../src-main/io/report';
import { contender, levelColumn, numberColumn, reportData, studyOf } from './examples';

/** What a reader sees with scripts off. */
const textOf = (page) =>
  page
    .replace(/<(script|style)\b.*?<\/\1>/gs, '')
    .replace(/<!--.*?-->/gs, '')
    .replace(/<("[^"]*"|[^">])*>/g, ' ')
    .replace(/\s+/g, ' ')
    .replaceAll('&lt;', '<')
    .replaceAll('&amp;', '&');

const embedded = (page) => JSON.parse(/type="application\/json">(.*?)<\/script>/s.exec(page)[1]);

describe('the built report', () => {
  test('states the verdict, data, split, settings, seed and version without its script', async () => {
    const text = textOf(await renderReport(reportData({ design: { seed: 4321 } })));
    for (const part of [
      'Forest is best, clearly ahead of Baseline.',
      'Forest has an error of 10.0% (baseline: 50.0%)',
      'On 200 unseen test rows it has 11.0%',
      'age Predictor Number 0 50 18 to 90, median 42',
      '3 cells were read as missing.',
      '200, a random 20%',
      'Seed 4321',
      'Trees 77',
      'Columns per split Auto',
      'Coppice 1.2.3',
    ])
      expect(text).toContain(part);
  });

  test('allows only its own script, and refers to nothing outside itself', async () => {
    const page = await renderReport(reportData());
    const hash = createHash('sha256')
      .update(/<script>(.*?)<\/script>/s.exec(page)[1])
      .digest('base64');
    expect(page).toContain(`content="default-src 'none'; script-src 'sha256-${hash}';`);
    const [markup] = page.split('<script');
    const links = [...markup.matchAll(/(?:href="|src="|url\()([^")]{1,30})/g)].map(([, link]) => link);
    expect(links).toContainEqual(expect.stringMatching(/^data:font\/woff2/));
    expect(links.filter((link) => !/^(#|data:)/.test(link))).toEqual([]);
  });

  test.each(['</script><script>alert(1)</script>', '<!--<script>', '</title></style>', "$& $' &amp;", '__proto__'])(
    'keeps the name %s as text',
    async (name) => {
      const study = studyOf({ target: `${name}!`, classes: [name, 'other'], predictors: [name] });
      const models = [contender(name, 'forest', 0.1, { details: { importance: [1] } })];
      const page = await renderReport(reportData({ study, models, fileName: name, columns: [numberColumn(name)] }));
      expect(page.match(/<\/?script/g)).toHaveLength(4);
      expect(textOf(page)).toContain(`Predicting ${name}!`);
      expect(textOf(page)).toContain(`${name} Predictor Number`);
      expect(embedded(page).study).toEqual(study);
    },
  );

  test('holds no values of text, identifier or ignored columns', async () => {
    const columns = [
      levelColumn('remark', ['SECRET remark'], { type: 'text' }),
      levelColumn('patient', ['SECRET name'], { identifier: true }),
      levelColumn('doctor', ['SECRET doctor']),
      numberColumn('account', { identifier: true, numbers: { ...numberColumn('').numbers, max: 918273645 } }),
      levelColumn('ward', ['east', 'west']),
    ];
    const roles = [
      { name: 'doctor', role: 'ignored' },
      { name: 'patient', role: 'predictor' },
    ];
    const leaf = (code) => ({ parent: 0, rows: 100, prediction: code, risk: 0, mix: [[code, 100]] });
    const question = { column: 0, levels: [[0], [1]] };
    const split = { children: [1, 2], question, gain: 1, missing: 0, surrogates: [], majority: 0 };
    const tree = {
      columns: [{ name: 'patient', type: 'categorical', levels: ['SECRET name', 'another SECRET'] }],
      nodes: [{ ...leaf(0), parent: -1, rows: 200, split }, leaf(0), leaf(1)],
    };
    const models = [{ ...contender('Tree', 'tree', 0.2), tree }];
    const data = reportData({ columns, models, design: { roles } });
    data.table.notices = [{ column: 'remark', message: '"remark" is text because of "a \\"SECRET\\"" on line 7.' }];
    data.study.notices = [{ column: 'patient', message: '"patient" has new categories ("SECRET 1", "SECRET 2").' }];
    const page = await renderReport(data);
    expect(textOf(page)).toContain('"remark" is text because of "…" on line 7.');
    expect(textOf(page)).toContain('patient #2');
    expect(page).not.toMatch(/SECRET|918,?273,?645/);
    expect(textOf(page)).toContain('east (50.0%), west (50.0%)');
  });

  test('folds a wide table away, and stays small with 785 columns and 100 classes', async () => {
    const predictors = Array.from({ length: 784 }, (_, index) => `pixel${index}`);
    const study = studyOf({ predictors, classes: Array.from({ length: 100 }, (_, index) => `class ${index}`) });
    const page = await renderReport(reportData({ study, columns: predictors.map((name) => numberColumn(name)) }));
    expect(textOf(page)).toMatch(/pixel18 .*765 more columns.* pixel783 /);
    expect(textOf(page)).toContain('Commonest mistakes');
    expect(page.length).toBeLessThan(1.5e6);
  });
});
