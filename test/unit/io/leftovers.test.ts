import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError } from '$shared/errors';
import { passingName } from '../../../src-main/io/leftovers';
import { stageOutput } from '../../../src-main/io/staging';
import { newFolder } from './support';

test('a new output clears what ended processes of this machine left beside it, and nothing else', async () => {
  const folder = newFolder();
  const ofEnded = () => `.coppice-${passingName().replace(/^\d+/, 2 ** 30)}`;
  const kept = [`.coppice-${passingName()}`, ofEnded().replace(/-\w{12}-/, '-000000000000-'), `${ofEnded()}.csv`];
  for (const name of [...kept, ofEnded()]) writeFileSync(join(folder, name), '');
  mkdirSync(join(folder, ofEnded(), 'within'), { recursive: true });
  (await stageOutput(join(folder, 'out.csv'), [])).clear();
  expect(readdirSync(folder).sort()).toEqual(kept.sort());
});

test('a failure to write names the file that was asked for', async () => {
  const path = join(newFolder(), '$&.csv');
  const staged = await stageOutput(path, []);
  staged.clear();
  expect(() => staged.failed(new InputError(`Cannot write "${staged.path}".`))).toThrow(`Cannot write "${path}".`);
});
