import type { Design } from '$shared/analysis';
import { InputError } from '$shared/errors';
import type { Jobs } from '../jobs';

export async function testSheets({ worker }: Jobs, { test }: Design): Promise<string[]> {
  if (test.kind !== 'file') return [];
  try {
    const { origin } = await worker.call('preview', { path: test.path, options: {} });
    return origin.workbook?.sheets ?? [];
  } catch (error) {
    // The plan tells of a test file that cannot be read.
    if (error instanceof InputError) return [];
    throw error;
  }
}
