import { existsSync, linkSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { Cancelled, InputError } from '../../../shared/errors';
import { LEFT, MISSING, RIGHT, TreesBuilder } from '../../../src-main/engine/trees/tree';
import { readTable } from '../../../src-main/io/import/read-table';
import { loadModel, saveModel } from '../../../src-main/io/model/file';
import { flawIn } from '../../../src-main/io/model/forms';
import { samplePath, SAMPLES } from '../../../src-main/io/samples';
import { scoreFile } from '../../../src-main/io/scoring/score-file';
import { times } from '../numbers';
import { inlineRun, quietContext } from '../support';
import { fileOf, newFolder } from './support';

/** The probability of "yes": 1/3 for x up to 1.5 or missing; above it 0.9 for red, 0.6 for blue, else 0.7. */
function smallModel() {
  const trees = new TreesBuilder();
  const leaf = (yes) => trees.addLeaf([1 - yes, yes]);
  const root = trees.addThresholdSplit(0, 1.5);
  const colour = trees.addLevelSplit(1, [LEFT, RIGHT]);
  const low = leaf(1 / 3);
  [low, colour, low].forEach((link, way) => trees.link(root, way, link));
  trees.link(colour, LEFT, leaf(0.6));
  trees.link(colour, RIGHT, leaf(0.9));
  trees.link(colour, MISSING, leaf(0.7));
  trees.addRoot(root);
  return {
    format: 1,
    kind: 'tree',
    settings: { prune: 'min', cp: 0 },
    seed: 1,
    task: 'classification',
    target: { name: 'y', type: 'categorical', levels: ['no', 'yes'] },
    columns: [
      { name: 'x', type: 'numeric', levels: [] },
      { name: 'colour', type: 'categorical', levels: ['blue', 'red'] },
    ],
    predictor: { form: 'trees', base: [0, 0], scale: 1, leafWidth: 2, link: 'identity', groves: [trees.finish()] },
  };
}

async function saved(model = smallModel()) {
  const path = join(newFolder(), 'model');
  await saveModel(path, model);
  return path;
}

describe('a model file', () => {
  test('gives the model back, in shared memory, and has the same bytes each time', async () => {
    const model = smallModel();
    model.predictor.groves.push(new TreesBuilder().finish(), smallModel().predictor.groves[0]);
    const path = await saved(model);
    const loaded = await loadModel(path);
    expect(loaded).toEqual(model);
    expect(loaded.predictor.groves[2].cuts.buffer).toBeInstanceOf(SharedArrayBuffer);
    expect(readFileSync(await saved(loaded))).toEqual(readFileSync(path));
  });

  test('with any byte changed, or cut short, is refused or still gives the same model', async () => {
    const path = await saved();
    const bytes = readFileSync(path);
    for (let at = 0; at < bytes.length; at += 5) {
      for (const damaged of [bytes.with(at, bytes[at] ^ 0x81), bytes.subarray(0, at)]) {
        writeFileSync(path, damaged);
        const result = await loadModel(path).catch((error) => error);
        if (!(result instanceof InputError)) expect(result).toEqual(smallModel());
      }
    }
  });

  test.each([
    [/back into itself/, ({ splits }) => (splits[5] = 0)],
    [/leads nowhere/, ({ splits }) => (splits[1] = 2)],
    [/leads nowhere/, ({ splits, values }) => (splits[1] = ~(values.length - 1))],
    [/no column/, ({ splits }) => (splits[0] = 4)],
    [/no levels/, ({ cuts }) => (cuts[1] = 1)],
    [/level leads nowhere/, ({ ways }) => (ways[0] = 3)],
    [/no root/, ({ roots }) => (roots[0] = 9)],
    [/no value/, ({ values }) => (values[0] = NaN)],
  ])('with unsound trees is refused: %s', async (flaw, damage) => {
    const model = smallModel();
    damage(model.predictor.groves[0]);
    await expect(loadModel(await saved(model))).rejects.toThrow(flaw);
  });

  test('of a later format, or a file that is none, is named as such', async () => {
    const entries = unzipSync(readFileSync(await saved()));
    entries['model.json'] = strToU8(strFromU8(entries['model.json']).replace('"format":1', '"format":2'));
    await expect(loadModel(fileOf(zipSync(entries, { level: 0 })))).rejects.toThrow(/newer version/);
    await expect(loadModel(fileOf('a,b\n1,2'))).rejects.toThrow(/not a Coppice model/);
  });
});

describe('scoring a file', () => {
  async function score(content, name = 'out.csv') {
    const out = join(newFolder(), name);
    const { notices } = await scoreFile(await saved(), { path: fileOf(content), options: {} }, out, {
      run: inlineRun(2),
    });
    const bytes = readFileSync(out);
    const text = (name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString();
    const [names, ...rows] = Papa.parse(text, { skipEmptyLines: true }).data;
    return {
      text,
      names,
      rows,
      yes: rows.map((row) => +row.at(-1)),
      notices: notices.map((n) => n.message).join('\n'),
    };
  }

  test('matches columns by name, keeps the input and counts new categories', async () => {
    const { names, rows, yes, notices } = await score('id;COLOUR;x\n007;red;2,5\n8;blue;2\n9;green;3\n10;red;NA\n');
    expect(names).toEqual(['id', 'COLOUR', 'x', 'prediction', 'probability_no', 'probability_yes']);
    expect(rows[0].slice(0, 4)).toEqual(['007', 'red', '2,5', 'yes']);
    expect(yes).toEqual([0.9, 0.6, 0.7, 1 / 3]);
    expect(notices).toMatch(/"colour" has 1 cell in categories that the model has not seen.*"green"/);
  });

  test('keeps a row of empty cells in its place without an answer, but not a blank line or leftovers below', async () => {
    const { rows, notices } = await score('x,colour\n2,red\n,\n\n1,\n,\nNA,\n2,blue\n,\n,\n');
    expect(rows.map(([x, , prediction]) => `${x} ${prediction}`)).toEqual([
      '2 yes',
      ' ',
      '1 no',
      ' ',
      'NA no',
      '2 yes',
    ]);
    expect(notices).toContain('Gave no prediction to 2 rows of empty cells, units or headings, starting with row 2.');
    expect(notices).toContain("Scored 1 row with nothing known in any of the model's columns, starting with row 5.");
  });

  test('gives a row alone the answer that it gets in a batch', async () => {
    const rows = ['2,red', '"1,234",blue', '1.234,red', ',blue', 'oops,red', '3,NA', '3,5', '03,RED', '2,', 'a,b'];
    const batch = await score(`x,colour\n${rows.join('\n')}`);
    for (const [at, row] of rows.entries()) expect((await score(`x,colour\n${row}`)).rows).toEqual([batch.rows[at]]);
  });

  test('keeps the order of many rows, also as gzipped tabs', async () => {
    const { text, rows, yes } = await score(
      `n,x,colour\n${times(70_000, (n) => `${n},${n % 3},red`).join('\n')}`,
      'o.tsv.gz',
    );
    expect(text.startsWith('n\tx\t')).toBe(true);
    expect(rows).toHaveLength(70_000);
    expect(rows.every((row, n) => +row[0] === n && yes[n] === (n % 3 === 2 ? 0.9 : 1 / 3))).toBe(true);
  });

  test('keeps formulas as text and negative numbers as numbers', async () => {
    const notes = ['=1+1', '@SUM(A1)', '-1+1', '+cmd', '-1.5', '-2e-3', '-5%', '-'];
    const { names, rows } = await score(`=note,x,colour\n${notes.map((note) => `${note},1,red\n`).join('')}`);
    expect(names[0]).toBe("'=note");
    expect(rows.map(([note]) => note)).toEqual(["'=1+1", "'@SUM(A1)", "'-1+1", "'+cmd", '-1.5', '-2e-3', '-5%', '-']);
  });

  test('quotes the cells that need it', async () => {
    const { rows } = await score('note,x,colour\n"say ""hi"", twice",1,red\n"two\nlines",1,red\n');
    expect(rows.map(([note]) => note)).toEqual(['say "hi", twice', 'two\nlines']);
  });

  test('renames input columns that clash with the added ones', async () => {
    const { names } = await score('x,colour,prediction,prediction (input)\n1,red,a,b');
    expect(names.slice(2, 5)).toEqual(['prediction (input) (2)', 'prediction (input)', 'prediction']);
  });

  test('never overwrites its input or the model, under any name', async () => {
    const [model, path, alias] = [await saved(), fileOf('x,colour\n1,red'), join(newFolder(), 'alias')];
    linkSync(path, alias);
    for (const out of [model, path, alias])
      await expect(scoreFile(model, { path, options: {} }, out, { run: inlineRun() })).rejects.toThrow(
        /would overwrite/,
      );
  });

  test('leaves the old output, and nothing else, when it is cancelled while writing', async () => {
    const out = fileOf('old', 'out.csv');
    const advance = () => {
      if (readdirSync(join(out, '..')).length > 1) throw new Cancelled();
    };
    const source = { path: fileOf('x,colour\n1,red'), options: {} };
    await expect(
      scoreFile(await saved(), source, out, { run: inlineRun(1, { ...quietContext, advance }) }),
    ).rejects.toBeInstanceOf(Cancelled);
    expect([readdirSync(join(out, '..')), readFileSync(out, 'utf8')]).toEqual([['out.csv'], 'old']);
  });
});

test.each(SAMPLES)('the sample $id is as described', async ({ id, rows, columns, target }) => {
  const path = await samplePath(id);
  expect(existsSync(path)).toBe(true);
  const { summary } = await readTable({ path, options: {} }, () => {});
  expect([summary.rows, summary.columns.length, summary.notices]).toEqual([rows, columns, []]);
  expect(summary.columns.at(-1).name).toBe(target);
});

test.each([
  [{ says: [1, 1] }, 'do not pair up'],
  [{ prior: [0.2, 0.2, 0.2, 0.2, 0.2] }, 'does not fit its target'],
  [{ members: [{ ...smallModel().predictor, leafWidth: 9 }] }, 'scores do not fit'],
])('a committee with a flaw is found out (%#)', (flaw, message) => {
  const model = smallModel();
  const committee = { form: 'committee', rule: 'average', members: [model.predictor], says: [1] };
  expect(flawIn({ ...model, predictor: committee })).toBeNull();
  expect(flawIn({ ...model, predictor: { ...committee, ...flaw } })).toContain(message);
});
