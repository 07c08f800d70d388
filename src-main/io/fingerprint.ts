import { inputFile } from './files';
import { partnerOf } from './formats/partner';

/** The size and time of change of the file and then, after a comma, of any partner. */
export async function fingerprintOf(path: string): Promise<string> {
  const partner = await partnerOf(path);
  const files = await Promise.all((partner ? [path, partner] : [path]).map(inputFile));
  return files.map(({ size, mtimeMs }) => `${size}-${mtimeMs}`).join();
}
