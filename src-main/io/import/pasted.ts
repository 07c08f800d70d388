import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '$shared/errors';
import { failedTo, privateFolder, writeWhole } from '../files';

/** Keeps pasted text as a file, to be read like any other. The same text gets the same path, and so keeps its work. */
export async function pastedPath(text: string): Promise<string> {
  if (!/[\r\n]/.test(text.trim()))
    throw new InputError('The clipboard holds no table. In your spreadsheet, copy the cells with their column names.');
  const folder = join(privateFolder(), createHash('sha256').update(text).digest('hex').slice(0, 32));
  const path = join(folder, 'Pasted table');
  await mkdir(folder, { recursive: true }).catch(failedTo('write', folder));
  if (!existsSync(path)) await writeWhole(path, [text]);
  return path;
}
