import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { areIdxPair, isNamedAsIdx } from '$shared/idx-pair';

/** The other file of an IDX pair, if it lies beside this one. */
export async function partnerOf(path: string): Promise<string | null> {
  const name = basename(path);
  if (!isNamedAsIdx(name)) return null;
  const beside = await readdir(dirname(path), { withFileTypes: true }).catch(() => []);
  // Unpacking may leave a folder of the file's name.
  const partners = beside.filter((entry) => !entry.isDirectory() && areIdxPair(name, entry.name));
  return partners.length > 0 ? join(dirname(path), partners.map((entry) => entry.name).sort()[0]) : null;
}
