import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, inject, test } from 'vitest';
import { DEFAULT_REPORT, SECTION_IDS } from '$shared/report-sections';
import { renderReport, reportFormatOf, writeReport } from '../../../src-main/io/report';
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
      'Test rows 200 Held back for the test A random 20%',
      'Seed 4321',
      'Trees 77',
      'Columns per split Auto',
      'Forest put 89% in the right class. It found 89% of the “yes” rows',
      'The figures hold for rows like these.',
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
      const data = reportData({ study, models, fileName: name, columns: [numberColumn(name)] });
      const choices = {
        ...DEFAULT_REPORT,
        title: `Title ${name}`,
        note: `A ${name}`,
        sectionNotes: { data: `B ${name}` },
      };
      const page = await renderReport(data, choices);
      expect(page.match(/<\/?script/g)).toHaveLength(4);
      for (const text of [`Title ${name}`, `A ${name}`, `B ${name}`, `for ${name}!`])
        expect(textOf(page)).toContain(text);
      expect(textOf(page)).toContain(`${name} Predictor Number`);
      expect(embedded(page).study).toMatchObject(study);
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
    const terms = [
      { name: 'Intercept', step: 1 },
      { name: 'patient = SECRET name', against: 'another SECRET', step: 1 },
    ];
    const regression = { terms, equations: [{ class: 1, estimates: [1, 2] }], reference: 0, critical: 2, sampled: 200 };
    const details = { regression, notices: ['Left out: "patient = SECRET twin".'] };
    const models = [{ ...contender('Tree', 'tree', 0.2), tree }, contender('Linear', 'linear', 0.3, { details })];
    const picture = { title: 'Shares', unit: 'share', bars: [{ label: 'SECRET name', values: [1] }] };
    const shift = { kind: 'shift', severity: 'warning', title: 'It differs', message: 'It is "SECRET name".', picture };
    const findings = [{ ...shift, columns: ['patient'], remedy: { step: { formula: 'SECRET' } } }];
    const study = studyOf({ predictors: ['patient', 'ward'] });
    const data = reportData({ study, columns, models, findings, design: { roles } });
    data.table.notices = [{ column: 'remark', message: '"remark" is text because of "a \\"SECRET\\"" on line 7.' }];
    data.table.notices.push({ message: 'Left out 1 line above the table, starting with "SECRET row".' });
    data.study.notices = [{ column: 'patient', message: '"patient" has new categories ("SECRET 1", "SECRET 2").' }];
    const page = await renderReport(data);
    expect(textOf(page)).toContain('"remark" is text because of "…" on line 7.');
    expect(textOf(page)).toContain('patient #2');
    expect(textOf(page)).toContain('patient = #1');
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

describe('what a report holds', () => {
  const stump = {
    columns: [
      { name: 'age', type: 'numeric', levels: [] },
      { name: 'other', type: 'categorical', levels: ['UNSHOWN'] },
    ],
    nodes: [-1, 0, 0].map((parent) => ({ parent, rows: 100, prediction: 0, risk: 0, mix: [[0, 100]] })),
  };
  stump.nodes[0].split = {
    children: [1, 2],
    question: { column: 0, threshold: 8642, gap: [8630.9191, 8653.9191], lowSide: 0 },
    missing: 0,
    surrogates: [{ question: { column: 1, levels: [[0], []] }, agreement: 0.9 }],
    majority: 0,
  };

  test('each section alone has its own content, and none of another, even in what the script reads', async () => {
    const details = { importance: [0.7531, 0.2469], facts: [{ label: 'FIT FACT', value: 1 }], notices: ['FIT NOTICE'] };
    const model = { ...contender('Tree', 'tree', 0.2, { details, settings: { minLeaf: 97531 } }), tree: stump };
    model.result.fitSeconds = 12.3456;
    const data = reportData({
      study: studyOf({ predictors: ['age', 'other'] }),
      models: [model],
      findings: [{ kind: 'constant', severity: 'note', columns: [], title: 'FINDING', message: '', evidence: {} }],
    });
    const marks = {
      summary: 'In plain terms',
      comparison: '12.3456',
      importance: '0.7531',
      trees: '8640',
      models: 'FIT FACT',
      data: 'patients.csv',
      health: 'FINDING',
      method: '97531',
      caveats: 'FIT NOTICE',
      terms: 'paired t-test',
    };
    const sectionNotes = Object.fromEntries(SECTION_IDS.map((id) => [id, `NOTE ON ${id}`]));
    for (const kept of Object.keys(marks)) {
      const leftOut = SECTION_IDS.filter((id) => id !== kept);
      const page = await renderReport(data, { ...DEFAULT_REPORT, leftOut, sectionNotes });
      const body = page.slice(page.indexOf('<body>'), page.lastIndexOf('<script>'));
      expect(Object.keys(marks).filter((id) => body.includes(marks[id]))).toEqual([kept]);
      expect(new Set(body.match(/NOTE ON \w+/g))).toEqual(new Set([`NOTE ON ${kept}`]));
      expect(body).not.toMatch(/UNSHOWN|\.9191/);
    }
  });

  test('values of single rows are there only when asked for', async () => {
    const values = Array.from({ length: 200 }, (_, row) => (row % 100) + 0.4242);
    const scatter = { actual: values, predicted: values };
    const figures = { rows: 200, metrics: { rmse: { value: 1, standardError: 0.1 } }, scatter };
    const slices = [
      {
        at: 0,
        rows: [0],
        curve: [
          { x: 0, y: 0 },
          { x: 1, y: 1 },
        ],
      },
    ];
    const details = {
      facts: [],
      loess: { logged: false, targets: values, views: [{ dates: false, cells: values, slices }] },
      regression: {
        terms: [],
        equations: [],
        residuals: { fitted: values, residual: values, normal: values },
        sampled: 200,
      },
      discriminants: { axes: [], classes: [], scores: [values], means: [] },
    };
    const result = {
      ...contender('', 'loess', 0).result,
      learning: figures,
      cv: figures,
      test: figures,
      splits: [],
      details,
    };
    const histogram = { edges: [0, 1], shares: [1] };
    const curves = { kind: 'residual', bands: [], sample: scatter, histogram, within: { sizes: [1], shares: [1] } };
    const data = reportData({
      study: studyOf({ task: 'regression', classes: [] }),
      models: [{ name: 'Loess', kind: 'loess', result, tree: null }],
      curves: [{ set: 'cv', positive: 0, byModel: [curves] }],
    });
    const page = await renderReport(data);
    expect(JSON.stringify(embedded(page)) + textOf(page)).not.toContain('.4242');
    expect(textOf(page)).toContain('It holds no data rows.');
    const { counts } = embedded(page).sections.find(({ id }) => id === 'models').content[0].result.cv.scatter;
    expect(counts.length).toBeLessThanOrEqual(81);
    expect(counts.reduce((sum, count) => sum + count)).toBe(200);
    const asked = await renderReport(data, { ...DEFAULT_REPORT, rows: true });
    expect(JSON.stringify(embedded(asked))).toContain('99.4242');
    expect(textOf(asked)).toContain('It shows values of single rows.');
  });

  test('the workbook has the chosen tables, with numbers as numbers and text as text', async () => {
    const path = join(inject('scratch'), 'report.XLSX');
    const models = [{ ...contender('=1+1', 'tree', 0.123456), tree: stump }];
    const data = reportData({ models, columns: [numberColumn('007')], design: { seed: 4321 } });
    await writeReport(path, reportFormatOf(path), data, { ...DEFAULT_REPORT, note: '@note', leftOut: ['terms'] });
    const parts = unzipSync(readFileSync(path));
    const names = [...strFromU8(parts['xl/workbook.xml']).matchAll(/<sheet name="(.*?)"/g)].map(([, name]) => name);
    const sheet = (name) =>
      strFromU8(parts[`xl/worksheets/sheet${names.findIndex((own) => own.endsWith(name)) + 1}.xml`]);
    expect(sheet('Contents')).toContain('<t>@note</t>');
    expect(sheet('Comparison')).toMatch(/<t>=1\+1<\/t>.*<c><v>0.123456<\/v>/);
    expect(sheet('Rules')).toContain('<t>age is under 8640</t>');
    expect(sheet('Columns')).toContain('<t>007</t>');
    expect(sheet(' Split')).toContain('<t>Seed</t></is></c><c><v>4321</v>');
    expect(names.join()).not.toContain('Terms');
    expect(() => reportFormatOf('report.pdf')).toThrow('made in the window');
  });
});
