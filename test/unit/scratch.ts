import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** One folder for the whole run's files. Test files share their modules, so none of them can be the one to remove it. */
export default function setUp({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), 'coppice-test-'));
  provide('scratch', folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
