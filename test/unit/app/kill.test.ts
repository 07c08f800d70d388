import { expect, test } from 'vitest';
import { killAt } from '../../stress/kill.mjs';

test.skipIf(process.platform === 'win32')('a kill leaves a project that opens, with every finished save', async () => {
  expect(await killAt([40, 400], 100)).toMatchObject({ kills: 2 });
});
