import { statSync } from 'node:fs';

/** What changes when a file does; null where there is no file. Whoever reads the file tells the user why. */
export function fileStamp(path: string): { size: number; changed: number } | null {
  try {
    const found = statSync(path);
    return found.isFile() ? { size: found.size, changed: found.mtimeMs } : null;
  } catch {
    return null;
  }
}
