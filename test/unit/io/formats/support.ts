import { afterAll, beforeAll, expect, vi } from 'vitest';
import { InputError } from '$shared/errors';
import { readTable } from '../../../../src-main/io/import/read-table';
import { read } from '../support';

/** A reader that used local time would be out by hours in the calling file's tests. */
export function inOddTimeZone() {
  beforeAll(() => void vi.stubEnv('TZ', 'America/St_Johns'));
  afterAll(() => void vi.unstubAllEnvs());
}

export const at = (text) => Date.parse(`${text}Z`);
export const open = (path, options = {}) => readTable({ path, options }, () => {});

export async function refusal(content, options) {
  const error = await read(content, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error.message;
}
