import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { portableOf } from '../../../src-main/io/export/portable';
import { toSql } from '../../../src-main/io/export/sql';
import { commandLine } from '../cli/support';
import { newFolder } from '../io/support';
import { CASES, prepared, trained } from './cases';

const { coppice, json, read } = commandLine();

test('coppice export writes the query for the dialect and table', async () => {
  const { model, modelPath } = await prepared(CASES.find(({ shape }) => shape));
  const { outputs } = json('export --format sql --dialect spark --table sales.new --out model.sql', modelPath);
  expect(outputs).toEqual(['prediction', 'probability_no', 'probability_yes']);
  expect(read('model.sql')).toBe(toSql(portableOf(model), 'spark', 'sales.new'));
});

test('a model that cannot be exported is refused with status 2, and leaves no file', async () => {
  const out = join(newFolder(), 'model.sql');
  const modelPath = await trained({ target: 'two', kind: 'knn', settings: { k: 3 } });
  const { status, stderr } = coppice('export --format sql --out', out, modelPath);
  expect([status, existsSync(out)]).toEqual([2, false]);
  expect(stderr).toMatch(/^error: Nearest neighbours cannot be exported/);
});
