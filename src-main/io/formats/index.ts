import type { TableSource } from '$shared/table';
import type { Sheet } from '../columns/sheet';
import { openCsv } from '../csv';

/** Opens a table of any format. `expected` are names that its header is known to hold. */
export async function openSheet(source: TableSource, expected: string[] = []): Promise<Sheet> {
  return openCsv(source, expected);
}
